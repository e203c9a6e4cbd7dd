// The classic treasure hunt.
import { html } from "../draw.js";
import { mazeGame } from "../maze/game.js";
import { words } from "../words.js";

/** @type {(view: py.ClassicView) => MazeParts} */
const parts = ({ pictures, all_pictures, treasures, seeking }) => ({
  known: pictures,
  drawn: {},
  naming: { question: words.classic.whichPicture, things: all_pictures, dwellers: [] },
  unseen: all_pictures.filter((name) => !Object.values(pictures).includes(name)),
  counted: "treasures",
  counts: treasures,
  tally: (colour) => html("span", {}, words.classic.found(treasures[colour] ?? 0)),
  seeking,
});

const choices = () => [{ picture: "chest", needsCamera: true, ...words.classic.choice }];

export default { ...mazeGame(choices, parts), buttons: ["hand", "castle", "repeat"] };
