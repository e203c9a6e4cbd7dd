// Putting things right with a tap.
import { correct } from "../corrections.js";
import { $, button, element, html, picture, redraw, select, svg } from "../draw.js";
import { act, now, refresh } from "../link.js";
import { called, piece, shortName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";
import { CELLS, pawnsOn, tile } from "./board.js";
import { showGrid } from "./grid.js";
import { renaming, showTeaching } from "./teach.js";

let chosen = -1; // the id of the tile being put right, as it may be shifted meanwhile

/** @param {string} sides */
const turned = (sides) => [..."NESW"].filter((_, i) => sides.includes("WNES"[i])).join("");
/** @param {string} sides */
const small = (sides) =>
  svg("svg", { class: "picture", viewBox: "0 0 1 1", "aria-hidden": true }, tile(sides));
/** @type {(title: string, choices: Child) => Child} */
const group = (title, choices) =>
  html("div", { class: "row", role: "group", "aria-label": title }, html("b", {}, title), choices);
/** @type {(label: string, pressed: boolean) => Attributes} */
const toggle = (label, pressed) => ({ "aria-label": label, "aria-pressed": pressed });

/** @type {(ids: Maze["ids"], id: number) => Cell | undefined} */
const cellOf = (ids, id) => CELLS.find(([row, column]) => ids[row][column] === id);

/** Corrects the chosen tile, where and how it lies by then.
 * @param {(cell: Cell, sides: string) => Unversioned<py.Message>} make */
function mendTile(make) {
  const id = chosen;
  correct((/** @type {py.MazeView} */ { board, tiles }) => {
    const cell = board && cellOf(board.ids, id);
    return cell && tiles ? make(cell, tiles[cell[0]][cell[1]]) : false;
  });
}

/** @param {Maze} maze @param {MazeParts} parts @param {Cell} cell */
function describe(maze, { known }, cell) {
  const name = known[maze.ids[cell[0]][cell[1]]];
  return words.maze.tile(cell, maze.tiles[cell[0]][cell[1]], name && called(name), pawnsOn(maze, cell));
}

/** @param {MazeParts} parts */
function naming({ known, naming: { question, things, dwellers } }) {
  const id = chosen;
  const name = (/** @type {string} */ what) => correct(() => ({ do: "name", tile: id, name: what || null }));
  const lairs = dwellers.map((who) => {
    const lives = who === known[chosen];
    return button(`name-${who}`, () => name(lives ? "" : who), picture(who), toggle(shortName(who), lives));
  });
  const options = [["", words.mend.nothing], ...things.map((thing) => [thing, shortName(thing)])];
  return [
    lairs.length > 0 && group(words.mend.whoLives, lairs),
    html("label", { class: "row" }, html("b", {}, question), select("thing", options, known[chosen], name)),
    chosen in known && renaming("own-name", known[chosen]),
  ];
}

/** @param {Maze} maze @param {MazeParts} parts @param {Cell} cell */
function sheet(maze, parts, cell) {
  const sides = maze.tiles[cell[0]][cell[1]];
  const lay = (/** @type {string} */ shape) => mendTile((at) => ({ do: "tile", cell: at, sides: shape }));
  const turn = () => mendTile((at, lies) => ({ do: "tile", cell: at, sides: turned(lies) }));
  const shapes = Object.entries(words.mend.shapes).map(([shape, label]) =>
    button(`shape-${shape}`, () => lay(shape), small(shape), { "aria-label": label }),
  );
  const pawns = Object.keys(maze.pawns).map((colour) => {
    const label = toggle(words.pawn(colour), pawnsOn(maze, cell).includes(colour));
    const stand = () => mendTile((at) => ({ do: "pawn", colour, cell: at }));
    return button(`stand-${colour}`, stand, piece(colour), label);
  });
  const done = answering(() => element("sheet", HTMLDialogElement).close());
  return [
    html("h2", {}, describe(maze, parts, cell)),
    button("turn-tile", turn, [small(sides), words.mend.turn]),
    group(words.mend.really, shapes),
    group(words.mend.whoStands, pawns),
    naming(parts),
    button("done", done, words.mend.done, { class: "grand" }),
  ];
}

/** @param {Maze | null} maze @param {MazeParts} parts @param {boolean} mending */
export function showCells(maze, parts, mending) {
  const dialog = element("sheet", HTMLDialogElement);
  const asked = showTeaching(mending && maze ? parts.unseen : []);
  $("cells").hidden = !(mending && maze);
  if (!maze) return dialog.close();
  const tap = (/** @type {number} */ id) => {
    if (asked) return act({ do: "name", tile: id, name: asked });
    chosen = id;
    refresh();
    dialog.showModal();
  };
  showGrid("cell", maze, (cell) => describe(maze, parts, cell), tap);
  for (const [i, id] of maze.ids.flat().entries()) {
    const name = parts.known[id] && shortName(parts.known[id]);
    redraw(`cell-${i}`, [name], () => name && html("span", {}, name));
  }
  const cell = cellOf(maze.ids, chosen);
  if (cell) redraw("sheet", [now().view, now().portraits, chosen], () => sheet(maze, parts, cell));
  else dialog.close();
}

/** @template {py.MazeView} View @param {View} view @param {(view: View) => MazeParts} partsOf
 * @param {string} colour */
export function mendKey(view, partsOf, colour) {
  const { counted } = partsOf(view);
  if (!counted) return null;
  const had = (/** @type {View} */ asOf) => partsOf(asOf).counts[colour] ?? 0;
  /** @type {(way: "fewer" | "more", sign: string, step: number) => Child} */
  const change = (way, sign, step) => {
    const tap = () =>
      correct((/** @type {View} */ later) => {
        const count = had(later) + step;
        return count >= 0 && { do: counted, colour, count };
      });
    const attributes = { "aria-label": words.mend[way](counted, colour), disabled: had(view) + step < 0 };
    return button(`${way}-${colour}`, tap, sign, attributes);
  };
  const { text, label } = words.mend.next;
  const giveTurn = () => correct(() => ({ do: "turn", colour }));
  return [
    change("fewer", "−", -1),
    change("more", "+", 1),
    button(`turn-${colour}`, giveTurn, text, toggle(label(colour), view.board?.next === colour)),
  ];
}
