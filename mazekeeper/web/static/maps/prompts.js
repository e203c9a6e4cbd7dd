// The question that the book is asking in a game on a map, and a button for each answer.
import { button, die, html, picture } from "../draw.js";
import { act } from "../link.js";
import { cardName, playerName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";
import { spaceName } from "./chart.js";

const MANY = 9;
const ABOUT_A_PLAYER = ["join", "leave", "oldest", "duel"];
/** The verbs that switch something, and whether it is on while they are offered. @type {Record<string, boolean>} */
const SWITCHES = { join: false, leave: true, "own-dice": false, "book-dice": true, wield: false, stow: true };

/** @param {State<py.MapView>} state @param {MapParts} parts @returns {Headline} */
export function question({ view: { winner, prompt, fewest }, live }, parts) {
  if (winner) return { picture: winner, ...words.won(playerName(winner)) };
  if (prompt.step === "gather") return { picture: "wizard", ...words.maps.gather(fewest, live) };
  const name = prompt.player ? playerName(prompt.player) : "";
  const asked = parts.question(name, live) ?? words.maps.roll(name, prompt.dice, prompt.faces, parts.why);
  const more = prompt.typed ? words.maps.typed(prompt.typed) : asked.more;
  return { picture: prompt.player ?? "wizard", ...asked, more };
}

/** @param {py.MapView} view @param {MapParts} parts @param {py.Option} option */
function label(view, parts, { verb, subject, card }) {
  if (verb === "go") return spaceName(view, subject);
  const say = words.maps.verbs[verb];
  if (verb === "face")
    return parts.face?.(+subject) ?? [die(+subject, view.prompt.step === "black-roll"), say(subject)];
  if (verb === "take") return [die(+subject, true), say(subject)];
  if (ABOUT_A_PLAYER.includes(verb)) return [picture(subject), say(playerName(subject))];
  return [verb === "calling" && picture(subject), say(card ? cardName(card) : subject)];
}

/** @param {State<py.MapView>} state @param {string} id @param {MapParts} parts */
export function answers({ view, suggestion }, id, parts) {
  const { options } = view.prompt;
  const many = options.length > MANY && options.every(({ verb }) => verb === "go");
  const advised = suggestion?.event === "hint" && "keys" in suggestion ? suggestion.keys : "";
  const buttons = options.map((option) => {
    const { keys, verb, subject } = option;
    const about = parts.explain(option);
    const note = about && html("small", { "aria-hidden": true }, about);
    const face = many ? keys : [html("kbd", { "aria-hidden": true }, keys), label(view, parts, option), note];
    const answer = answering(() => act({ do: "answer", keys }));
    return button(`${id}-${keys}`, answer, face, {
      "aria-pressed": SWITCHES[verb],
      "aria-description": about,
      "aria-label": many ? spaceName(view, subject) : undefined,
      class: advised === keys ? "advised" : undefined,
    });
  });
  const group = { class: many ? "answers many" : "answers", role: "group", "aria-label": words.maps.answers };
  return buttons.length > 0 && html("div", group, buttons);
}
