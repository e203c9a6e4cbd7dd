// Who plays at the sliding maze, and in which order: the pawns are tapped one after another.
import { correct, correcting } from "../corrections.js";
import { button, html } from "../draw.js";
import { piece, playerName } from "../names.js";
import { words } from "../words.js";
import { COLOURS } from "./board.js";

/** The taps so far, and the game and the turn in which they were made. */
let tapped = { order: /** @type {string[]} */ ([]), id: /** @type {State["id"]} */ (null), shifts: 0 };

/** The first tap says only who is next. @param {State<py.MazeView>} state @param {string[]} order */
function send({ id, view: { board } }, order) {
  tapped = { order, id, shifts: board?.shifts ?? 0 };
  const [colour] = order;
  correct((/** @type {py.MazeView} */ { board: later, pawns }) => {
    const cell = later?.homes[colour];
    return cell && !pawns[colour] && { do: "pawn", colour, cell };
  });
  correct(() => (order.length > 1 ? { do: "line-up", order } : { do: "turn", colour }));
}

/** The players, from the one who is next. @param {NonNullable<py.MazeView["board"]>} board */
function inTurn({ players, next }) {
  const first = players.indexOf(next);
  return [...players.slice(first), ...players.slice(0, first)];
}

/** Taps hold when another box is chosen, but not once they are undone, or play has gone on.
 * @param {State<py.MazeView>} state */
export function keepLineUp(state, alone = false) {
  const { board, pawns } = state.view;
  if (!board || tapped.order.length === 0) return;
  const elsewhere = tapped.id !== state.id;
  if (tapped.shifts !== board.shifts || (elsewhere && (board.shifts || !pawns[tapped.order[0]])))
    tapped.order = [];
  else if (elsewhere) send(state, alone ? tapped.order.slice(0, 1) : tapped.order);
  else if (!correcting()) {
    const given = board.told ? inTurn(board) : [board.next];
    const undone = tapped.order.findIndex((colour, i) => colour !== given[i]);
    if (undone >= 0) tapped.order = tapped.order.slice(0, undone);
  }
}

/** A button for each pawn. One who plays `alone` is only chosen.
 * @param {State<py.MazeView>} state @param {string} prefix of the ids */
export function lineUp(state, prefix, alone = false) {
  const { board, pawns } = state.view;
  if (!board) return null;
  const [say, { players, next, told, homes }] = [words.maze, board];
  const tap = (/** @type {string} */ colour) => () =>
    send(state, alone || tapped.order.includes(colour) ? [colour] : [...tapped.order, colour]);
  const choice = (/** @type {string} */ colour) => {
    const [plays, numbered] = [players.includes(colour), told && !alone];
    const face = [
      numbered && plays && html("span", { class: "step" }, inTurn(board).indexOf(colour) + 1),
      piece(colour),
      html("span", {}, playerName(colour), !(plays || alone) && [" ", html("small", {}, say.sitsOut)]),
    ];
    return button(`${prefix}-${colour}`, tap(colour), face, { "aria-pressed": colour === next });
  };
  const unseen = COLOURS.filter((colour) => homes[colour] && !pawns[colour] && !alone);
  const add = (/** @type {string} */ colour) =>
    button(`${prefix}-add-${colour}`, tap(colour), piece(colour), { "aria-label": say.playsToo(colour) });
  return [
    html("div", { class: "choices line-up" }, COLOURS.filter((colour) => pawns[colour]).map(choice)),
    unseen.length > 0 && html("div", { class: "row quiet" }, say.anyoneMissed, unseen.map(add)),
  ];
}
