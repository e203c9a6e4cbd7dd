// Puzzles for one child.
import { html, picture } from "../draw.js";
import { mazeGame } from "../maze/game.js";
import { named, playerName } from "../names.js";
import { words } from "../words.js";

/** @type {(view: py.PuzzleView) => MazeParts} */
const parts = ({ pictures, all_pictures, goal, solved, stars, needed }) => ({
  known: pictures,
  drawn: {},
  naming: { question: words.classic.whichPicture, things: all_pictures, dwellers: [] },
  unseen: all_pictures.filter((name) => !Object.values(pictures).includes(name)),
  counts: {},
  goal,
  alone: true,
  tally: () => [
    html("span", {}, words.puzzles.solved(solved, needed, stars)),
    html(
      "span",
      { class: "slots" },
      Array.from({ length: stars }, () => html("span", { class: "flying" }, picture("sparkle"))),
    ),
  ],
});

const choices = () => [{ picture: "owl", needsCamera: true, ...words.puzzles.choice }];
const atTheMaze = mazeGame(choices, parts);

/** @param {State<py.PuzzleView>} state @returns {Headline} */
function headline(state) {
  const { board, winner, goal, picture: name, pushes, used } = state.view;
  if (!board || winner !== null || !state.camera)
    return /** @type {Game<py.PuzzleView>} */ (atTheMaze).headline(state);
  const title = words.puzzles.reach(playerName(board.next), name ? named(name) : null, Boolean(goal));
  return { picture: name ?? board.next, title, more: words.puzzles.pushes(pushes, used) };
}

/** @type {Partial<Game<py.PuzzleView>>} */
export default { ...atTheMaze, headline, buttons: ["castle", "repeat"], ways: [], box: () => "classic" };
