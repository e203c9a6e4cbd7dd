// What players, characters and objects are called. The names of the last two are the book's.
import { capital, html, picture, withBox } from "./draw.js";
import { address, now } from "./link.js";
import { words } from "./words.js";

/** The game on the shelf that is being drawn. @type {PastGame | undefined} */
let past;

/** @type {(name: string) => string} */
export const called = (name) => (past ?? now()).names[name] ?? name;
/** @type {(name: string) => Name} */
export const named = (name) => ({ plain: called(name), ...(past ?? now()).forms[name] });
/** @type {(name: string) => string} */
export const shortName = (name) =>
  words.buttons[name] ?? capital(called(name).replace(/^((the|a|der|die|das|le|la) |l')/, ""));
/** @param {Record<string, string>} card its name in each language */
export const cardName = (card) => card[now().choices.language ?? ""] ?? Object.values(card)[0];
/** @type {(colour: string) => string} */
export const playerName = (colour) =>
  (past?.saved ?? now().choices).names?.[colour] || (words.teams[colour] ?? words.pawn(colour));

/** Draws with the names and the pictures of a game, which may be one from the shelf.
 * @template Drawn @param {PastGame} game @param {() => Drawn} draw */
export function asIn(game, draw) {
  if (!game.saved || game.saved.id === now().id) return draw();
  past = game;
  try {
    return withBox(game.saved.box, draw);
  } finally {
    past = undefined;
  }
}

/** A picture by its name or, for a pawn that is a toy, the toy's photo. @param {string} name */
export function piece(name) {
  if (name === "everyone") return picture("crown");
  const mark = past ? undefined : now().portraits[name];
  if (mark === undefined) return picture(name);
  return html("img", { class: `picture toy ${name}`, src: address(`/piece/${name}.jpg`, { mark }), alt: "" });
}

/** A player's line in the standings. @type {(colour: string, children: Child, look?: string) => Child} */
export const standing = (colour, children, look = "key") =>
  html("div", { class: look }, piece(colour), html("b", {}, playerName(colour)), children);
