// The referee's belief, drawn to lie over the flattened picture or to stand by itself.
import { art, svg } from "./draw.js";

const MARGIN = 2 / 3; // as in the flat view
const STEPS = { N: [0, -1], E: [1, 0], S: [0, 1], W: [-1, 0] };
const WORDS = { N: "up", E: "right", S: "down", W: "left" };
const ARROWS = [..."NESW"].flatMap((side) => [1, 3, 5].map((line) => side + line));
export const CELLS = Array.from({ length: 49 }, (_, i) => [Math.floor(i / 7), i % 7]);

export const same = (a, b) => a[0] === b[0] && a[1] === b[1];
export const turned = (sides) => [..."NESW"].filter((_, i) => sides.includes("WNES"[i])).join("");
export const openings = (sides) => `open ${[...sides].map((side) => WORDS[side]).join(", ")}`;
export const pawnsOn = (view, cell) => Object.keys(view.pawns).filter((colour) => same(view.pawns[colour], cell));

export function nameOn(view, [row, column]) {
  const id = view.ids[row][column];
  return Object.keys(view.lairs ?? {}).find((name) => view.lairs[name] === id) ?? view.things?.[id];
}

export function tile(sides, [row, column] = [0, 0]) {
  const [x, y] = [column + 0.5, row + 0.5];
  const ends = [...sides].map((side) => `${x + STEPS[side][0] * 0.49} ${y + STEPS[side][1] * 0.49}`);
  const d = ends.map((end, i) => `M${end}L${x} ${y}` + (ends.length > 1 ? `L${ends.at(i - 1)}` : "")).join("");
  return [
    svg("rect", { class: "wall", x: column, y: row, width: 1, height: 1, rx: 0.15 }),
    svg("path", { class: "way-edge", d }),
    svg("path", { class: "way", d }),
  ];
}

/** The cell just outside the grid where an arrow is. */
function beside([side, line]) {
  return { N: [-0.83, +line], S: [6.83, +line], W: [+line, -0.83], E: [+line, 6.83] }[side];
}

function arrow(name, closed) {
  const [row, column] = beside(name);
  const transform = `translate(${column + 0.5} ${row + 0.5}) rotate(${90 * "NESW".indexOf(name[0])})`;
  if (!closed) return svg("path", { class: "arrow", transform, d: "M-.2-.15H.2L0 .17Z" });
  return svg("g", { class: "closed", transform }, svg("circle", { r: 0.24 }), svg("path", { d: "M-.17-.17L.17.17" }));
}

function at([row, column], size, name, [dx, dy] = [0, 0]) {
  return art(name, { x: column + 0.5 + dx - size / 2, y: row + 0.5 + dy - size / 2, width: size, height: size });
}

function ring(place, kind, words) {
  const [row, column] = typeof place === "string" ? beside(place) : place;
  const circle = { cx: column + 0.5, cy: row + 0.5, r: typeof place === "string" ? 0.3 : 0.52 };
  const [x, y] = [Math.min(Math.max(circle.cx, 0.2), 6.8), circle.cy + (row > 5.5 ? -0.65 : 0.85)];
  return [svg("circle", { class: "mark", ...circle }), svg("circle", { class: kind, ...circle }), svg("text", { class: "tag", x, y }, words)];
}

function pieces(view, cell) {
  const name = nameOn(view, cell);
  const pawns = pawnsOn(view, cell);
  const crowded = pawns.length + Boolean(name) > 1;
  const corners = [[0.2, 0.2], [-0.2, 0.2], [0.2, -0.2], [-0.2, -0.2]];
  return [
    name && [svg("circle", { class: "medal", cx: cell[1] + 0.5, cy: cell[0] + 0.5, r: 0.34 }), at(cell, 0.54, name)],
    pawns.map((colour, i) => (crowded ? at(cell, 0.44, colour, corners[i]) : at(cell, 0.56, colour))),
  ];
}

function model(sides, [row, column]) {
  return svg("g", { transform: `translate(${column + 0.2} ${row + 0.2}) scale(.6)`, class: "model" }, tile(sides));
}

/** A hint or a rival's call. A nudge shows only the side to look at. */
function counselled({ event, exact, goal, arrow: name, tile: sides, to }) {
  if (event === "hint" && !exact) return name && goal ? [1, 3, 5].map((line) => ring(name[0] + line, "mend", "")) : [];
  return [
    name && [ring(name, "mend", "Push here"), sides && model(sides, beside(name))],
    to && ring(to, "mend", name ? "Then walk here" : "Walk here"),
  ];
}

export function maze(view, { live = false, reach = false, foul = null, counsel = null } = {}) {
  const places = Object.entries(view.pawns).map(([colour, [r, c]]) => `${colour} in row ${r + 1}, column ${c + 1}`);
  const size = 7 + 2 * MARGIN;
  return svg(
    "svg",
    { class: `maze ${live ? "live" : ""}`, viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}`, role: "img", "aria-label": `The maze: ${places.join("; ")}` },
    CELLS.map((cell) => tile(view.tiles[cell[0]][cell[1]], cell)),
    ARROWS.map((name) => arrow(name, name === view.closed)),
    reach && view.reach.map(([row, column]) => svg("circle", { class: "reach", cx: column + 0.5, cy: row + 0.5, r: 0.16 })),
    CELLS.map((cell) => pieces(view, cell)),
    foul && (foul.cells ?? [foul.cell ?? foul.arrow]).map((place) => ring(place, "fault", foul.event === "foul" ? "Oops" : "")),
    foul?.back && ring(foul.back, "mend", foul.arrow ? "Push here" : "Go back"),
    foul?.tile && model(foul.tile, foul.cell),
    counsel && !foul && counselled(counsel),
  );
}
