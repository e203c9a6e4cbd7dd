// The referee's belief, drawn to lie over the flattened picture or to stand by itself.
import { art, svg } from "../draw.js";
import { tags } from "../tags.js";
import { words } from "../words.js";

const MARGIN = 2 / 3; // as in the flat view
const VIEW_BOX = [-MARGIN, -MARGIN, 7 + 2 * MARGIN, 7 + 2 * MARGIN];
/** @type {Record<string, number[]>} */
const STEPS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
const ARROWS = [..."NESW"].flatMap((side) => [1, 3, 5].map((line) => side + line));
/** @type {Cell[]} */
const NOWHERE = [];
export const COLOURS = ["red", "yellow", "green", "blue"];
/** @type {Cell[]} */
export const CELLS = Array.from({ length: 49 }, (_, i) => [Math.floor(i / 7), i % 7]);

/** @type {(maze: Maze, cell: Cell) => string[]} */
export const pawnsOn = ({ pawns }, cell) =>
  Object.keys(pawns).filter((colour) => `${pawns[colour]}` === `${cell}`);

export function tile(/** @type {string} */ sides, [row, column] = [0, 0]) {
  const [x, y] = [column + 0.5, row + 0.5];
  const ends = [...sides].map((side) => `${x + STEPS[side][0] * 0.49} ${y + STEPS[side][1] * 0.49}`);
  const d = ends.map((end, i) => `M${end}L${x} ${y}${ends.length > 1 ? `L${ends.at(i - 1)}` : ""}`).join("");
  return [
    svg("rect", { class: "wall", x: column, y: row, width: 1, height: 1, rx: 0.15 }),
    svg("path", { class: "way-edge", d }),
    svg("path", { class: "way", d }),
  ];
}

/** The cell just outside the grid where an arrow is. @type {(arrow: string) => Cell} */
function beside([side, line]) {
  const edge = "NW".includes(side) ? -0.83 : 6.83;
  return "NS".includes(side) ? [edge, +line] : [+line, edge];
}

/** @param {string} name @param {boolean} closed */
function arrow(name, closed) {
  const [row, column] = beside(name);
  const transform = `translate(${column + 0.5} ${row + 0.5}) rotate(${90 * "NESW".indexOf(name[0])})`;
  if (!closed) return svg("path", { class: "arrow", transform, d: "M-.2-.15H.2L0 .17Z" });
  const sign = [svg("circle", { r: 0.24 }), svg("path", { d: "M-.17-.17L.17.17" })];
  return svg("g", { class: "closed", transform }, sign);
}

/** @type {(place: Cell | string) => Spot} */
function spot(place) {
  const [row, column] = typeof place === "string" ? beside(place) : place;
  return { x: column + 0.5, y: row + 0.5, r: typeof place === "string" ? 0.3 : 0.52 };
}

/** @typedef {{ place: Cell | string | null | undefined, kind: "mend" | "fault", text?: string }} Ring */
/** Those that have no place are left out. @param {Maze} maze @param {Ring[]} wanted */
function rings({ pawns }, wanted) {
  const placed = wanted.flatMap(({ place, kind, text = "" }) =>
    place ? { ...spot(place), kind, text } : [],
  );
  return [
    placed.map(({ x, y, r, kind }) =>
      ["mark", kind].map((look) => svg("circle", { class: look, cx: x, cy: y, r })),
    ),
    tags(placed, Object.values(pawns).map(spot), VIEW_BOX),
  ];
}

/** @type {(colour: string, x: number, y: number, size: number) => Child} */
const pawn = (colour, x, y, size) => svg("g", { "data-pawn": colour }, art(colour, x, y, size));

/** Over the camera's picture they are small, and in the tile's corners. A tile's label lies along its top.
 * @param {Cell} cell @param {string | undefined} name @param {string[]} pawns
 * @param {{ lightly: boolean, labelled: boolean }} look */
function pieces([row, column], name, pawns, { lightly, labelled }) {
  const [x, y] = [column + 0.5, row + 0.5];
  if (lightly) {
    return [
      name && [
        svg("circle", { class: "medal", cx: x - 0.3, cy: y - 0.3, r: 0.18 }),
        art(name, x - 0.3, y - 0.3, 0.3),
      ],
      pawns.map((colour, i) => pawn(colour, x + 0.3 - 0.22 * i, y + 0.3, 0.34)),
    ];
  }
  const [aside, size] = pawns.length > (name ? 0 : 1) ? [0.2, 0.44] : [0, 0.56];
  return [
    name && [svg("circle", { class: "medal", cx: x, cy: y, r: 0.34 }), art(name, x, y, 0.54)],
    pawns.map((colour, i) =>
      labelled
        ? pawn(colour, x + 0.26 - 0.18 * i, y + 0.26, 0.44)
        : pawn(colour, x + (i % 2 ? -aside : aside), y + (i < 2 ? aside : -aside), size),
    ),
  ];
}

/** @type {(sides: string, cell: Cell) => Child} */
const model = (sides, [row, column]) =>
  svg("g", { transform: `translate(${column + 0.2} ${row + 0.2}) scale(.6)`, class: "model" }, tile(sides));

/** A hint or a rival's call. A nudge shows only the side to look at.
 * @param {Maze} maze @param {py.Event | null} move */
export function suggested(maze, move) {
  if (move?.event === "rival-walk")
    return rings(maze, [{ place: move.to, kind: "mend", text: words.tags.walk }]);
  if (!(move?.event === "rival-shift" || (move?.event === "hint" && "goal" in move))) return null;
  const { arrow: name, tile: sides } = move;
  if (move.event === "hint" && !move.exact) {
    const arrows = name && move.goal ? [1, 3, 5].map((line) => name[0] + line) : [];
    return rings(
      maze,
      arrows.map((place) => ({ place, kind: "mend" })),
    );
  }
  const walk = name ? words.tags.thenWalk : words.tags.walk;
  return [
    rings(maze, [
      { place: name, kind: "mend", text: words.tags.push },
      { place: move.event === "hint" ? move.to : null, kind: "mend", text: walk },
    ]),
    name && sides && model(sides, beside(name)),
  ];
}

/** What the wizard or the witch wants done. @param {Maze} maze */
export function ordered(maze) {
  const { arrow: name, cell, swap } = maze.tile_order ?? {};
  return rings(maze, [
    ...Object.entries(maze.ordered).map(([colour, place]) => ({
      place,
      kind: /** @type {const} */ ("mend"),
      text: words.pawn(colour),
    })),
    { place: name, kind: "mend", text: words.tags.push },
    { place: cell, kind: "mend", text: swap ? words.tags.swap : words.tags.turn },
  ]);
}

/** @param {Maze} maze @param {Omit<py.MazeFoul, "event" | "rule"> & { event: string }} foul */
export function faulted(maze, { event, cell, cells, arrow: name, back, tile: sides }) {
  const text = event === "foul" ? words.tags.oops : "";
  /** @type {Ring[]} */
  const faults = (cells ?? [cell ?? name]).map((place) => ({ place, kind: "fault", text }));
  return [
    rings(maze, [...faults, { place: back, kind: "mend", text: name ? words.tags.push : words.tags.back }]),
    sides && cell && model(sides, cell),
  ];
}

/** @param {Maze} maze @param {MazeParts} parts @param {Child} marks */
export function mazePicture(
  maze,
  { drawn, known, goal },
  marks = null,
  { live = false, mending = false, reach = NOWHERE } = {},
) {
  const lightly = live && !mending;
  return svg(
    "svg",
    {
      class: `maze${live ? " live" : ""}${lightly ? " lightly" : ""}`,
      viewBox: VIEW_BOX.join(" "),
      role: "img",
      "aria-label": words.maze.label(maze.pawns),
    },
    CELLS.map(([row, column]) => tile(maze.tiles[row][column], [row, column])),
    ARROWS.map((name) => arrow(name, name === maze.closed || name === maze.barred)),
    reach.map(([y, x]) => svg("circle", { class: "reach", cx: x + 0.5, cy: y + 0.5, r: 0.16 })),
    CELLS.map((cell) => {
      const id = maze.ids[cell[0]][cell[1]];
      const pawns = pawnsOn(maze, cell).filter((colour) => !lightly || maze.players.includes(colour));
      return pieces(cell, drawn[id], pawns, { lightly, labelled: mending && id in known });
    }),
    goal &&
      ["mark", "goal"].map((look) =>
        svg("rect", { class: look, x: goal[1], y: goal[0], width: 1, height: 1, rx: 0.2 }),
      ),
    marks,
  );
}
