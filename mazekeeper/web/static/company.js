// Who is playing, and how the book tells its story. All of it can be changed in mid-game.
import { capital, html, picture, redraw } from "./draw.js";
import { act, state } from "./link.js";

const PLAYED_BY = { "": "A person", easy: "The book, easy", hard: "The book, hard" };
const TALKATIVE = { quiet: "Only what matters", normal: "Now and then", chatty: "A lot" };
const SCARY = { kind: "Kind and silly", normal: "Naughty", spooky: "Spooky" };

function select(id, options, chosen, onchange, attributes = {}) {
  return html("select", { id, onchange: (event) => onchange(event.target.value), ...attributes },
    Object.entries(options).map(([value, words]) => html("option", { value, selected: value === chosen }, words)));
}

function player(colour) {
  const change = (what) => (value) => {
    const others = Object.entries(state.choices[what]).filter(([other]) => other !== colour);
    act("choose", { [what]: Object.fromEntries(value.trim() ? [...others, [colour, value]] : others) });
  };
  return html("div", { class: "row" }, picture(colour),
    html("input", {
      id: `name-of-${colour}`, type: "text", maxlength: 24, autocomplete: "off", placeholder: "Name",
      value: state.choices.names[colour] ?? "", "aria-label": `Name of ${colour}`, onchange: (event) => change("names")(event.target.value),
    }),
    state.rivals_can_play && select(`played-by-${colour}`, PLAYED_BY, state.choices.rivals[colour] ?? "", change("rivals"), { "aria-label": `${capital(colour)} is played by` }));
}

export function showCompany() {
  const { choices, view, languages } = state;
  const setting = (name, words, options) =>
    html("label", { class: "row" }, html("b", {}, words), select(name, options, choices[name], (value) => act("choose", { [name]: value })));
  // A name that is being typed must not be drawn over.
  redraw("company", [view.players, view.game, state.fixed], () => !state.fixed && (view.players ?? []).map(player));
  redraw("manner", [choices.language, choices.talkative, choices.scary, state.fixed], () => !state.fixed && [
    setting("language", "The book speaks", languages), setting("talkative", "It talks", TALKATIVE), setting("scary", "The witch is", SCARY),
  ]);
}
