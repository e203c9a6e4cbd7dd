// What the games at the sliding maze share.
import { $, button, html, redraw } from "../draw.js";
import { act } from "../link.js";
import { piece, playerName, standing } from "../names.js";
import { words } from "../words.js";
import { faulted, mazePicture, suggested } from "./board.js";
import { mendKey, showCells } from "./mend.js";
import { showSeeking } from "./seek.js";

/** @type {(view: py.MazeView) => Maze | null} */
const mazeIn = ({ board, tiles, pawns }) => board && tiles && { ...board, tiles, pawns };

/** @param {State<py.MazeView>} state @returns {Headline} */
function headline({ view: { winner, board }, suggestion: call, choices, live }) {
  const say = words.maze;
  if (winner) return { picture: winner, ...words.won(playerName(winner)) };
  if (winner !== null) return { picture: "castle", ...say.freed };
  if (!board) return { picture: "wizard", ...(live ? say.looking : say.listening) };
  if (call?.event === "rival-shift") return { picture: call.player, ...say.pushFor(playerName(call.player)) };
  if (call?.event === "rival-walk") return { picture: call.player, ...say.walkFor(playerName(call.player)) };
  const { walking, next, last } = board;
  if (walking) return { picture: walking, ...say.mayWalk(playerName(walking), next, choices.names?.[next]) };
  if (choices.rivals?.[next]) return { picture: next, ...say.thinking(playerName(next)) };
  return { picture: next, ...say.push(playerName(next), Boolean(last)) };
}

/** @param {State<py.MazeView>} state */
function seating({ view: { board }, camera }) {
  const starters = board?.players.map((colour) => {
    const [face, pressed] = [
      [piece(colour), playerName(colour)],
      { "aria-pressed": board.next === colour },
    ];
    return button(`starter-${colour}`, () => act({ do: "turn", colour }), face, pressed);
  });
  return {
    title: board?.shifts ? words.maze.whoIsNext : words.setUp.whoStarts,
    choices: starters ?? html("p", { class: "quiet" }, camera ? words.maze.standPawns : words.setUp.youngest),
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
  const look = { live: $("flat").hasAttribute("src") && foul?.event !== "differs", reach: on.has("reach") };
  redraw("belief", [view, look, foul, suggestion], () => {
    if (!maze) return html("p", { class: "empty" }, words.maze.unseen);
    return mazePicture(maze, parts, foul ? faulted(foul) : suggested(suggestion), look);
  });
  showCells(maze, parts, mending);
  showSeeking(state, mending || view.winner !== null ? null : maze, parts);
  redraw("keys", [view, mending, state.choices, state.portraits], () => [
    mending && html("p", { class: "good" }, words.mend.tap),
    maze?.players.map((colour) => {
      const more = mending ? mendKey(view, partsOf, colour) : parts.carried?.(colour);
      return standing(colour, [parts.tally(colour), more], mending ? "key mending" : "key");
    }),
  ]);
  redraw("wishes", [view, state.names], () => parts.wishes?.());
}

/** @template {py.MazeView} View @param {Game["choices"]} choices @param {(view: View) => MazeParts} partsOf
 * @returns {Partial<Game<View>>} */
export const mazeGame = (choices, partsOf) => ({
  choices,
  headline,
  seating,
  flat: true,
  players: ({ board }) => board?.players ?? [],
  found: ({ board }) => Boolean(board),
  ready: ({ board }) => Boolean(board),
  begun: ({ board }) => Boolean(board?.shifts),
  hasBoard: ({ view, camera }) => Boolean(view.board || camera),
  switches: () => ({ reach: words.maze.reach, mending: words.mend.begin }),
  play: (state, on) => play(state, on, partsOf),
  past(view) {
    const [maze, parts] = [mazeIn(view), partsOf(view)];
    return {
      board: maze && mazePicture(maze, parts),
      move: maze?.last ? words.maze.pushed(playerName(maze.last.player), maze.last.arrow[0]) : "",
      standings: maze?.players.map((colour) => standing(colour, parts.tally(colour))),
    };
  },
});
