// A game's map, with what stands and lies on it.
import { art, svg } from "../draw.js";
import { act } from "../link.js";
import { tags } from "../tags.js";
import { answering } from "../taps.js";
import { words } from "../words.js";

/** By the kind of space. @type {Record<string, string>} */
const PICTURES = {
  "dead-end": "monster",
  violin: "violin",
  lair: "drawn-phantom",
  end: "door",
  start: "stairs",
  chamber: "sparkle",
  centre: "sparkle",
};
const MARGIN = 0.25;

/** @type {(view: py.MapView, name: string) => string} */
export const spaceName = ({ chart }, name) => words.maps.space(chart.spaces[name]);

/** @type {(content: string, x: number, y: number, look: string) => Child} */
const text = (content, x, y, look) => svg("text", { x, y, class: look }, content);

/** @param {py.ChartView} chart @param {string} name @param {string} look */
function outline({ hexagons, spaces }, name, look) {
  const angles = [0, 1, 2, 3, 4, 5].map((n) => (n * Math.PI) / 3);
  return spaces[name].spots.map(([x, y]) => {
    if (!hexagons) return svg("circle", { class: look, cx: x, cy: y, r: spaces[name].radius - 0.03 });
    const corners = angles.map((angle) => [x + 0.577 * Math.sin(angle), y + 0.577 * Math.cos(angle)]);
    return svg("path", { class: look, d: `M${corners.join("L")}Z` });
  });
}

/** @param {py.MapView} view @param {MapParts} parts @param {string} name */
function space({ chart, tokens }, { scented }, name) {
  const { kind, label, spots } = chart.spaces[name];
  const [[x, y], there] = [spots[0], tokens[name]];
  const runes = Array.isArray(there) ? there : [];
  const central = kind === "junction" || kind === "passage";
  return svg(
    "g",
    {},
    outline(chart, name, "rim"),
    outline(chart, name, `space is-${kind}`),
    PICTURES[kind] && art(PICTURES[kind], x, y - 0.1, 0.55),
    there === "tile" && svg("circle", { class: "token", cx: x, cy: y - 0.1, r: 0.25 }),
    there === "tile" && (scented?.includes(name) ? art("rose", x, y - 0.1, 0.45) : text("?", x, y, "small")),
    runes.map((_, i) => art("rune", x + 0.16 * (i - (runes.length - 1) / 2), y - 0.1, 0.5)),
    text(label, x, y + (central ? 0.1 : 0.39), kind === "junction" ? "large" : "small"),
  );
}

/** @type {(chart: py.ChartView) => number[]} */
const viewBoxOf = ({ size }) => [-MARGIN, -MARGIN, ...size.map((length) => length + 2 * MARGIN)];

/** Where each is drawn. @param {py.MapView} view */
function pawns(view) {
  return Object.entries(view.pawns).map(([pawn, name]) => {
    const together = Object.keys(view.pawns).filter((other) => view.pawns[other] === name);
    const { spots, radius } = view.chart.spaces[name];
    const [x, y] = [0, 1].map((axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length);
    const angle = (2 * Math.PI * together.indexOf(pawn)) / together.length;
    const out = together.length > 1 ? (spots.length > 1 ? 0.45 : 0.52 * radius) : 0;
    return {
      pawn,
      name,
      x: x + out * Math.sin(angle),
      y: y - 0.08 - out * Math.cos(angle),
      r: out ? 0.23 : 0.3,
    };
  });
}

/** The spaces that answer the prompt with a tap, and a foul. @param {py.MapView} view @param {py.MapFoul | null} foul */
export function marks(view, foul) {
  const { chart, prompt } = view;
  /** @type {(name: string, text: string) => Spot & { text: string }} */
  const ring = (name, tag) => {
    const [[x, y]] = chart.spaces[name].spots;
    return { x, y, r: chart.spaces[name].radius, text: tag };
  };
  return [
    prompt.options.map(({ verb, keys, subject }) => {
      const onclick = answering(() => act({ do: "answer", keys }));
      const target = { class: "target", "data-space": subject, onclick };
      return verb === "go" && svg("g", target, outline(chart, subject, "reachable"));
    }),
    foul && [
      outline(chart, foul.to, "astray"),
      outline(chart, foul.back, "homeward"),
      tags([ring(foul.to, words.tags.oops), ring(foul.back, words.tags.back)], pawns(view), viewBoxOf(chart)),
    ],
  ];
}

/** @param {py.MapView} view @param {MapParts} parts @param {Child} [above] */
export function chartPicture(view, parts, above) {
  const { spaces, hexagons } = view.chart;
  const corridors = Object.values(hexagons ? {} : spaces).flatMap(({ ways, spots }) =>
    ways.map((way) => `M${spots[0]}L${spaces[way].spots[0]}`),
  );
  const label = words.maps.label(Object.entries(view.pawns).map(([pawn, on]) => [pawn, spaceName(view, on)]));
  const viewBox = viewBoxOf(view.chart).join(" ");
  return svg(
    "svg",
    { class: "chart", role: "img", "aria-label": label, viewBox },
    corridors.length > 0 && svg("path", { class: "corridor", d: corridors.join("") }),
    Object.keys(spaces).map((name) => space(view, parts, name)),
    pawns(view).map(({ pawn, name, x, y, r }) =>
      svg("g", { "data-pawn": pawn, "data-on": name }, art(pawn, x, y, 2 * r)),
    ),
    above,
  );
}
