// The classic treasure hunt.
import { html } from "../draw.js";
import { showCards } from "../maze/cards.js";
import { mazeGame } from "../maze/game.js";
import { words } from "../words.js";

/** @type {(view: py.ClassicView) => MazeParts} */
const parts = ({ pictures, all_pictures, treasures, needed, seeking, book_deals }) => ({
  known: pictures,
  drawn: {},
  naming: { question: words.classic.whichPicture, things: all_pictures, dwellers: [] },
  unseen: all_pictures.filter((name) => !Object.values(pictures).includes(name)),
  counted: "treasures",
  counts: treasures,
  tally: (colour) => html("span", {}, words.classic.found(treasures[colour] ?? 0, needed[colour])),
  seeking,
  dealt: book_deals,
});

const choices = () => [{ picture: "chest", needsCamera: true, ...words.classic.choice }];

/** @type {Partial<Game<py.ClassicView>>} */
export default {
  ...mazeGame(choices, parts),
  buttons: ["hand", "castle", "repeat"],
  ways: ["short", "children", "together", "book_deals", "guests"],
  box: () => "classic",
  extras: showCards,
  hasSecrets: (/** @type {py.ClassicView} */ view) => view.book_deals,
};
