// The games, as the screens see them. types.d.ts describes what a game's module may hold.
import { html, redraw } from "./draw.js";
import { now } from "./link.js";
import { words } from "./words.js";

export const BUTTONS = "giant dragon fairy unicorn gnome hand chest scroll castle repeat".split(" ");
/** @type {Record<string, Game>} */
export const games = {};
export const gameOf = (/** @type {py.View} */ view) => games[view.game];

/** Whether there is a game to go back to. @param {State} state */
export function hasBegun(state) {
  const game = gameOf(state.view);
  return state.view.winner !== null || (game.hasBoard(state) ? game.begun(state.view) : state.begun);
}

/** @type {Omit<Game, "choices" | "headline">} */
const DEFAULTS = {
  look: "",
  flat: false,
  buttons: BUTTONS,
  place: (_, place) => place,
  players: () => [],
  seating: () => ({
    title: words.setUp.whoStarts,
    choices: html("p", { class: "quiet" }, words.setUp.youngest),
  }),
  found: (_, aim) => Boolean(aim.corners),
  ready: () => true,
  advises: () => true,
  start: () => {},
  begun: () => false,
  hasBoard: () => false,
  switches: () => ({}),
  play: () => {},
  answers: null,
  ways: [],
  box: ({ box }) => box,
  extras: (_, id) => redraw(id, null, () => null),
  hasSecrets: () => false,
  past: (view) => ({ board: html("p", { class: "empty" }, gameOf(view).headline({ ...now(), view }).title) }),
};

/** @param {State} state */
export async function loadGames(state) {
  const load = async (/** @type {string} */ name) => {
    games[name] ??= { ...DEFAULTS, ...(await import(`./games/${name}.js`)).default };
  };
  await Promise.all(state.games.map(load));
}
