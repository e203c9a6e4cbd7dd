// The map of the rune labyrinth or Das Phantom, with what stands and lies on it.
import { art, svg } from "./draw.js";

const PICTURES = { "dead-end": "monster", violin: "violin", lair: "drawn-phantom", end: "door", start: "stairs", chamber: "sparkle", centre: "sparkle" };
const NAMES = { centre: "The centre", junction: "Junction", passage: "Passage", room: "Rune room", "dead-end": "Dead end", chamber: "Room", violin: "Violin", wall: "Wall", start: "The start", end: "The hiding place" };
const MARGIN = 0.25;

export function spaceName(view, name) {
  const { kind, label } = view.chart.spaces[name];
  return `${NAMES[kind] ?? "Space"} ${["centre", "start", "end"].includes(kind) ? "" : label}`.trim();
}

const icon = (name, x, y, size) => art(name, { x: x - size / 2, y: y - size / 2, width: size, height: size });
const text = (words, x, y, kind) => svg("text", { x, y, class: kind }, words);

function outline({ hexagons }, { spots, radius }, kind) {
  const corner = (x, y, n) => [x + 0.577 * Math.sin((n * Math.PI) / 3), y + 0.577 * Math.cos((n * Math.PI) / 3)];
  return spots.map(([x, y]) => hexagons
    ? svg("path", { class: kind, d: `M${[0, 1, 2, 3, 4, 5].map((n) => corner(x, y, n)).join("L")}Z` })
    : svg("circle", { class: kind, cx: x, cy: y, r: radius - 0.03 }));
}

function furniture(view, name, { kind, label, spots: [[x, y]] }) {
  const there = view.tokens[name];
  const runes = Array.isArray(there) ? there : [];
  const central = kind === "junction" || kind === "passage";
  return [
    PICTURES[kind] && icon(PICTURES[kind], x, y - 0.1, 0.55),
    there === "tile" && [svg("circle", { class: "token", cx: x, cy: y - 0.1, r: 0.25 }), view.scented.includes(name) ? icon("rose", x, y - 0.1, 0.45) : text("?", x, y, "small")],
    runes.map((_, i) => icon("rune", x + 0.16 * (i - (runes.length - 1) / 2), y - 0.1, 0.5)),
    text(label, x, y + (central ? 0.1 : 0.39), kind === "junction" ? "large" : "small"),
  ];
}

function pawns(view) {
  return Object.entries(view.pawns).map(([pawn, name]) => {
    const together = Object.keys(view.pawns).filter((other) => view.pawns[other] === name);
    const { spots, radius } = view.chart.spaces[name];
    const [x, y] = [0, 1].map((axis) => spots.reduce((sum, spot) => sum + spot[axis], 0) / spots.length);
    const angle = (2 * Math.PI * together.indexOf(pawn)) / together.length;
    const out = together.length > 1 ? (spots.length > 1 ? 0.45 : 0.52 * radius) : 0;
    return svg("g", { "data-pawn": pawn, "data-on": name }, icon(pawn, x + out * Math.sin(angle), y - 0.08 - out * Math.cos(angle), out ? 0.46 : 0.6));
  });
}

/** `targets` are the options that lead to a space; a tap on one calls `choose`. */
export function chartPicture(view, { targets = [], choose, foul } = {}) {
  const { chart } = view;
  const spaces = Object.entries(chart.spaces);
  const ways = chart.hexagons ? [] : spaces.flatMap(([, space]) => space.ways.map((way) => `M${space.spots[0]}L${chart.spaces[way].spots[0]}`));
  const marked = (name, kind, words) => {
    const [[x, y]] = chart.spaces[name].spots;
    return [outline(chart, chart.spaces[name], kind), text(words, x, y - 0.3, "tag")];
  };
  const where = Object.entries(view.pawns).map(([pawn, name]) => `${pawn}: ${spaceName(view, name)}`);
  return svg("svg", { class: "chart", role: "img", "aria-label": ["The map", ...where].join(". "), viewBox: [-MARGIN, -MARGIN, ...chart.size.map((length) => length + 2 * MARGIN)].join(" ") },
    ways.length > 0 && svg("path", { class: "corridor", d: ways.join("") }),
    spaces.map(([name, space]) => svg("g", {}, outline(chart, space, "rim"), outline(chart, space, `space is-${space.kind}`), furniture(view, name, space))),
    pawns(view),
    targets.map(({ keys, subject }) => svg("g", { class: "target", "data-space": subject, onclick: () => choose(keys) }, outline(chart, chart.spaces[subject], "reachable"))),
    foul && [marked(foul.to, "astray", "Oops"), marked(foul.back, "homeward", "Go back")]);
}
