// What the games at the sliding maze share.
import { $, html, picture, redraw } from "../draw.js";
import { playerName, standing } from "../names.js";
import { words } from "../words.js";
import { COLOURS, faulted, mazePicture, ordered, suggested } from "./board.js";
import { keepLineUp, lineUp } from "./line-up.js";
import { mendKey, showCells } from "./mend.js";
import { showSeeking } from "./seek.js";

/** @type {(view: py.MazeView) => Maze | null} */
const mazeIn = ({ board, tiles, pawns }) => board && tiles && { ...board, tiles, pawns };

/** Who may still walk. A rival's turn is over once it has nothing more to call. @param {State<py.MazeView>} state */
function walker({ view: { board }, choices, calling }) {
  const walking = board?.walking;
  return walking && (!choices.rivals?.[walking] || calling === walking) ? walking : null;
}

/** @param {State<py.MazeView>} state @param {boolean} needsCamera @returns {Headline} */
function headline(state, needsCamera) {
  const [say, { view, suggestion: call, choices, live, camera }] = [words.maze, state];
  const { winner, board } = view;
  if (winner) return { picture: winner, ...(say.endings[winner] ?? words.won(playerName(winner))) };
  if (winner !== null) return { picture: "castle", ...say.freed };
  if (needsCamera && !camera) return { picture: "wizard", ...say.blind };
  if (!board) return { picture: "wizard", ...(live || needsCamera ? say.looking : say.listening) };
  if (call?.event === "rival-shift") return { picture: call.player, ...say.pushFor(playerName(call.player)) };
  if (call?.event === "rival-walk") return { picture: call.player, ...say.walkFor(playerName(call.player)) };
  const [walking, { next, last }] = [walker(state), board];
  const following = choices.names?.[next] || words.colour(next);
  if (walking) return { picture: walking, ...say.mayWalk(playerName(walking), following) };
  if (choices.rivals?.[next]) return { picture: next, ...say.thinking(playerName(next)) };
  if (board.tile_order || Object.keys(board.ordered).length > 0)
    return { picture: next, ...say.ordered(playerName(next)) };
  return { picture: next, ...say.push(playerName(next), Boolean(last)) };
}

/** @param {State<py.MazeView>} state @param {MazeParts} parts */
function seating(state, { alone }) {
  const [say, { view, camera }] = [words.maze, state];
  keepLineUp(state, alone);
  const quietly = (/** @type {string} */ text) => html("p", { class: "quiet" }, text);
  if (!view.board)
    return { title: words.setUp.whoStarts, choices: quietly(camera ? say.standPawns : words.setUp.youngest) };
  return {
    title: view.board.shifts ? say.whoIsNext : say.whoPlays,
    choices: html(
      "div",
      { class: "form" },
      !alone && quietly(say.tapInOrder),
      lineUp(state, "starter", alone),
    ),
  };
}

/** @template {py.MazeView} View @param {State<View>} state @param {Set<string>} on
 * @param {(view: View) => MazeParts} partsOf */
function play(state, on, partsOf) {
  const { view, objection, suggestion } = state;
  const parts = partsOf(view);
  const [maze, mending] = [mazeIn(view), on.has("mending")];
  const foul = objection && objection.event !== "question" && !("to" in objection) ? objection : null;
  // While a saved game is laid out again, the picture would hide how it is to lie.
  const live = $("flat").hasAttribute("src") && foul?.event !== "differs";
  const reach = on.has("reach") && maze ? (walker(state) ? maze.reach : maze.next_reach) : [];
  const look = { live, mending, reach };
  redraw("belief", [view, look, foul, suggestion], () => {
    if (!maze) return html("p", { class: "empty" }, words.maze.unseen);
    return mazePicture(
      maze,
      parts,
      foul ? faulted(maze, foul) : (suggested(maze, suggestion) ?? ordered(maze)),
      look,
    );
  });
  showCells(maze, parts, mending);
  showSeeking(state, mending || view.winner !== null ? null : maze, parts);
  keepLineUp(state, parts.alone);
  const asking = maze && !(maze.shifts || mending || parts.alone || state.fixed || view.winner !== null);
  redraw("line-up", [asking && view, state.choices.names, state.portraits], () => {
    const { whoPlays, tapInOrder } = words.maze;
    return asking && [html("p", {}, html("b", {}, whoPlays), " ", tapInOrder), lineUp(state, "seat")];
  });
  redraw("keys", [view, mending, state.choices, state.portraits], () => [
    mending && html("p", { class: "good" }, words.mend.tap),
    view.rounds_left !== null &&
      html("p", { class: "good" }, picture("hourglass"), words.maze.roundsLeft(view.rounds_left)),
    maze?.players.map((colour) => {
      const more = mending ? mendKey(view, partsOf, colour) : parts.carried?.(colour);
      return standing(colour, [parts.tally(colour), more], mending ? "key mending" : "key");
    }),
  ]);
  redraw("wishes", [view, state.names], () => view.winner === null && parts.wishes?.());
}

/** @template {py.MazeView} View @param {Game["choices"]} choices @param {(view: View) => MazeParts} partsOf
 * @returns {Partial<Game<View>>} */
export const mazeGame = (choices, partsOf) => ({
  choices,
  headline: (state) => headline(state, Boolean(choices()[0].needsCamera)),
  seating: (state) => seating(state, partsOf(state.view)),
  flat: true,
  ways: ["short", "children", "together"],
  players: ({ view: { board }, camera }) => board?.players ?? (camera ? [] : COLOURS),
  found: ({ board }) => Boolean(board),
  ready: ({ board }) => Boolean(board),
  begun: ({ board }) => Boolean(board?.shifts),
  hasBoard: ({ view, camera }) => Boolean(view.board || camera || choices()[0].needsCamera),
  switches: () => ({ reach: words.maze.reach, mending: words.mend.begin }),
  play: (state, on) => play(state, on, partsOf),
  past(view) {
    const [maze, parts] = [mazeIn(view), partsOf(view)];
    return {
      board: maze && mazePicture(maze, parts),
      standings: maze?.players.map((colour) => standing(colour, parts.tally(colour))),
    };
  },
});
