// What the games on a map share.
import { correct } from "../corrections.js";
import { button, html, redraw, select } from "../draw.js";
import { act } from "../link.js";
import { playerName, standing } from "../names.js";
import { words } from "../words.js";
import { chartPicture, marks, spaceName } from "./chart.js";
import { answers, question } from "./prompts.js";

/** @param {string} colour @param {string} what @param {number} had */
function stock(colour, what, had, most = Infinity) {
  const possible = (/** @type {number} */ count) => count >= 0 && count <= most;
  /** @type {(way: "fewer" | "more", sign: string, step: number) => Child} */
  const change = (way, sign, step) => {
    const tap = () =>
      correct((/** @type {py.MapView} */ { counts }) => {
        const count = counts[what][colour] + step;
        return possible(count) && { do: "stock", colour, what, count };
      });
    const attributes = { "aria-label": words.mend[way](what, colour), disabled: !possible(had + step) };
    return button(`${way}-${what}-${colour}`, tap, sign, attributes);
  };
  const [fewer, more] = [change("fewer", "−", -1), change("more", "+", 1)];
  return html("span", { class: "stock" }, fewer, ` ${words.mend.count(what, had)} `, more);
}

/** @param {py.MapView} view @param {MapParts} parts @param {string} pawn */
function mends(view, { giveTurn, most }, pawn) {
  const spaces = Object.keys(view.chart.spaces)
    .sort((one, other) => one.localeCompare(other, "en", { numeric: true }))
    .map((name) => [name, spaceName(view, name)]);
  const put = (/** @type {string} */ space) => correct(() => ({ do: "space", pawn, space }));
  const turn = () => correct(() => ({ do: "turn", colour: pawn }));
  const stocks = Object.entries(view.counts).map(
    ([what, had]) => pawn in had && stock(pawn, what, had[pawn], most?.[what]),
  );
  return [
    select(`space-of-${pawn}`, spaces, view.pawns[pawn], put, { "aria-label": words.maps.standsOn(pawn) }),
    view.players.includes(pawn) &&
      button(`turn-${pawn}`, turn, giveTurn.text, { "aria-label": giveTurn.label(pawn) }),
    html("div", { class: "row stocks" }, stocks),
  ];
}

/** @type {(view: py.MapView, parts: MapParts) => Child} */
const standings = (view, parts) => view.players.map((colour) => standing(colour, parts.belongings(colour)));

/** @param {State<py.MapView>} state @param {Set<string>} on @param {MapParts} parts */
function play({ view, objection, choices }, on, parts) {
  const foul = objection?.event === "foul" && "to" in objection ? objection : null;
  const mending = on.has("mending") && view.winner === null;
  redraw("belief", [view, foul], () => chartPicture(view, parts, marks(view, foul)));
  redraw("party", [view, mending, choices], () =>
    mending
      ? Object.keys(view.pawns).map((pawn) => standing(pawn, mends(view, parts, pawn)))
      : standings(view, parts),
  );
}

const begins = (/** @type {py.Option} */ { verb }) => verb === "begin";

/** With too few players, Play goes on asking for them. @param {State<py.MapView>} state */
function start({ view, status }) {
  const begin = view.prompt.options.find(begins);
  if (begin && status !== "paused") act({ do: "answer", keys: begin.keys });
}

/** @param {State<py.MapView>} state @param {MapParts} parts */
function seating(state, parts) {
  const { prompt, players } = state.view;
  const view = {
    ...state.view,
    prompt: { ...prompt, options: prompt.options.filter((each) => !begins(each)) },
  };
  const seated = html("p", {}, words.list(players.map(playerName)));
  return {
    title: words.maps.whoPlays,
    choices: prompt.step === "gather" ? answers({ ...state, view }, "seat", parts) : seated,
  };
}

/** @template {py.MapView} View @param {Game["choices"]} choices @param {(view: View) => MapParts} partsOf
 * @returns {Partial<Game<View>>} */
export const mapGame = (choices, partsOf) => ({
  choices,
  seating: (state) => seating(state, partsOf(state.view)),
  answers: (state, id) => answers(state, id, partsOf(state.view)),
  headline: (state) => question(state, partsOf(state.view)),
  place: spaceName,
  look: "on-map",
  players: ({ view }) => view.players,
  ready: (view) => view.round > 0,
  advises: (view) => !view.prompt.dice,
  start,
  begun: (view) => view.prompt.step !== "gather",
  hasBoard: () => true,
  switches: () => ({ mending: words.mend.begin }),
  play: (state, on) => play(state, on, partsOf(state.view)),
  past: (view) => ({ board: chartPicture(view, partsOf(view)), standings: standings(view, partsOf(view)) }),
});
