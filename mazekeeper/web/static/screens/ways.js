// On Set up: the adventure, the ways to play, and what the book remembers.
import { $, button, html, picture, redraw, select } from "../draw.js";
import { gameOf } from "../game.js";
import { act, now, onPhone, refresh, toast } from "../link.js";
import { piece, playerName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";

let forgetting = false;

/** @param {Partial<py.Ways>} change */
const vary = (change) => act({ do: "vary", ways: { ...now().ways, ...change } });

/** @param {State} state */
function adventureChoice({ adventure, adventures }) {
  const options = adventures.map(({ name, title }) => [name, title]);
  const list = select("tale", options, adventure, (name) => act({ do: "vary", adventure: name }));
  return [
    html("label", { class: "row" }, html("b", {}, words.ways.adventure), list),
    html("p", { class: "quiet" }, adventures.find(({ name }) => name === adventure)?.about),
  ];
}

/** @param {State} state @param {py.Ways} ways @param {string[]} players */
function wayChoices({ view, camera, phones }, ways, players) {
  const say = words.ways;
  const switches = gameOf(view).ways.map((name) => {
    const [{ title, about }, on] = [say.switches[name], ways[name]];
    const blind = name === "together" && !camera;
    const face = html(
      "span",
      {},
      html("b", {}, title),
      " ",
      html("small", {}, blind ? words.setUp.needsCamera : about),
    );
    return button(
      `way-${name}`,
      answering(() => vary({ [name]: !on })),
      face,
      { "aria-pressed": on, disabled: blind && !on },
    );
  });
  const handicaps = players.map((colour) => {
    const help = (/** @type {string} */ level) =>
      vary({ handicaps: { ...now().ways?.handicaps, [colour]: +level } });
    const list = select(
      `help-for-${colour}`,
      Object.entries(say.levels),
      `${ways.handicaps?.[colour] ?? 0}`,
      help,
    );
    return html(
      "label",
      { class: "row" },
      piece(colour),
      html("b", {}, say.helpFor(playerName(colour))),
      list,
    );
  });
  const unseat = answering(async () => (await act({ do: "unseat-phones" })) && toast(say.unseated));
  return [
    html("div", { class: "choices" }, switches),
    handicaps,
    ways.book_deals &&
      gameOf(view).ways.includes("book_deals") &&
      phones &&
      !onPhone() &&
      button("unseat", unseat, say.unseat),
  ];
}

/** @param {py.Remembered} remembered */
function chronicle({ games, wins }) {
  const say = words.chronicle;
  const ask = (/** @type {boolean} */ sure) =>
    answering(() => {
      forgetting = sure;
      refresh();
    });
  const forget = answering(async () => {
    forgetting = false;
    if (await act({ do: "forget-chronicle" })) toast(say.forgotten);
    refresh();
  });
  const question = [
    html("p", {}, say.question),
    button("keep-chronicle", ask(false), say.keep),
    button("really-forget", forget, say.really),
  ];
  return [
    html("p", {}, say.games(games)),
    Object.entries(wins).map(([name, count]) => html("p", {}, picture("crown"), " ", say.wins(name, count))),
    forgetting
      ? html("div", { class: "asking" }, question)
      : html("div", {}, button("forget-chronicle", ask(true), say.forget)),
  ];
}

/** @param {State} state @param {string[]} players */
export function showWays(state, players) {
  const { ways, adventure, adventures, begun, fixed, remembered, choices } = state;
  const later = () => begun && html("p", { class: "quiet" }, words.ways.later);
  $("varying").hidden = !ways;
  $("remembering").hidden = fixed;
  redraw("adventure", [adventure, adventures, begun], () => adventure && [adventureChoice(state), later()]);
  const facts = [
    ways,
    players,
    begun,
    state.view.game,
    !state.camera,
    !state.phones,
    choices.names,
    state.portraits,
  ];
  redraw("ways", facts, () => ways && [wayChoices(state, ways, players), later()]);
  redraw("chronicle", [remembered, forgetting], () => chronicle(remembered));
}
