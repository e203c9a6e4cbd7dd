// Who is playing, and how the book tells its story. All of it can be changed in mid-game.
import { button, html, redraw, select } from "../draw.js";
import { gameOf } from "../game.js";
import { act, now } from "../link.js";
import { piece } from "../names.js";
import { words } from "../words.js";

/** @param {State} state @param {string} colour */
function player({ choices, rivals_can_play, view }, colour) {
  /** @type {(what: "names" | "rivals", value: string) => unknown} */
  const change = (what, value) => {
    const others = Object.entries(now().choices[what] ?? {}).filter(([other]) => other !== colour);
    return act({
      do: "choose",
      [what]: Object.fromEntries(value.trim() ? [...others, [colour, value]] : others),
    });
  };
  const name = html("input", { id: `name-of-${colour}`, type: "text", maxlength: 24, autocomplete: "off" });
  name.setAttribute("aria-label", words.company.nameOf(colour));
  name.placeholder = words.company.name;
  name.value = choices.names?.[colour] ?? "";
  name.onchange = () => change("names", name.value);
  const [levels, level] = [Object.entries(words.company.levels), choices.rivals?.[colour]];
  const label = { "aria-label": words.company.playedBy(colour) };
  const rival = select(`played-by-${colour}`, levels, level, (value) => change("rivals", value), label);
  return html(
    "div",
    { class: "row" },
    html("span", { id: `piece-of-${colour}` }),
    name,
    rivals_can_play && gameOf(view).ready(view) && rival,
  );
}

/** Each in its own name, for those who cannot read the one that is showing. @param {State} state */
const languages = ({ languages: all, choices }) =>
  Object.entries(all).map(([language, name]) =>
    button(`language-${language}`, () => act({ do: "choose", language }), name, {
      lang: language,
      "aria-pressed": language === choices.language,
    }),
  );

/** @param {State} state @param {string[]} players */
export function showCompany(state, players) {
  const { choices, view, fixed } = state;
  /** @type {(name: "talkative" | "scary", options: Record<string, string>) => Child} */
  const setting = (name, options) => {
    const list = select(name, Object.entries(options), choices[name], (to) =>
      act({ do: "choose", [name]: to }),
    );
    return !fixed && html("label", { class: "row" }, html("b", {}, words.company[name]), list);
  };
  const music = () => act({ do: "choose", music: !choices.music });
  // A name that is being typed must not be drawn over.
  redraw(
    "company",
    [players, view.game, fixed, gameOf(view).ready(view)],
    () => !fixed && players.map((colour) => player(state, colour)),
  );
  for (const colour of fixed ? [] : players)
    redraw(`piece-of-${colour}`, [state.portraits[colour]], () => piece(colour));
  redraw("languages", [choices.language, fixed], () => !fixed && languages(state));
  redraw("manner", [choices.talkative, choices.scary, choices.music, fixed], () => [
    setting("talkative", words.company.howTalkative),
    setting("scary", words.company.howScary),
    !fixed && html("div", {}, button("music", music, words.company.music, { "aria-pressed": choices.music })),
  ]);
}
