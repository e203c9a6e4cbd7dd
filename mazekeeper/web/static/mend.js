// Putting things right with a tap.
import { $, button, capital, html, picture, redraw, svg } from "./draw.js";
import { act, state } from "./link.js";
import { CELLS, nameOn, openings, pawnsOn, tile, turned } from "./maze.js";
import { called, shortName } from "./story.js";
import { askedFor, LAIRS, showTeaching } from "./teach.js";

const SHAPES = { "Dead end": "N", Straight: "NS", Corner: "NE", Fork: "NES", Crossing: "NESW" };
const MOVES = { ArrowUp: -7, ArrowDown: 7, ArrowLeft: -1, ArrowRight: 1 };
let chosen = null; // the id of the tile being put right, as it may be shifted meanwhile

const small = (sides) => svg("svg", { class: "picture", viewBox: "0 0 1 1", "aria-hidden": true }, tile(sides));
const group = (words, choices) => html("div", { class: "row", role: "group", "aria-label": words }, html("b", {}, words), choices);

const knownAs = (view, [row, column]) => nameOn(view, [row, column]) ?? view.pictures?.[view.ids[row][column]];

function describe(view, cell) {
  const name = knownAs(view, cell);
  const there = [openings(view.tiles[cell[0]][cell[1]]), name && called(name), ...pawnsOn(view, cell)];
  return `Row ${cell[0] + 1}, column ${cell[1] + 1}: ${there.filter(Boolean).join("; ")}`;
}

function names(view, cell) {
  const name = (what) => act("name", { tile: chosen, name: what || null });
  const now = nameOn(view, cell);
  const things = (view.objects ?? view.all_pictures).map((thing) => html("option", { value: thing, selected: thing === knownAs(view, cell) }, shortName(thing)));
  return [
    view.lairs && group("Who lives here?", LAIRS.map((who) =>
      button(`name-${who}`, () => name(who === now ? null : who), picture(who), { "aria-label": shortName(who), "aria-pressed": who === now }))),
    html("label", { class: "row" }, html("b", {}, view.lairs ? "What lies here?" : "Which picture is this?"),
      html("select", { id: "thing", onchange: (event) => name(event.target.value) }, html("option", { value: "" }, "Nothing I know of"), things)),
  ];
}

function sheet(view, cell) {
  const sides = view.tiles[cell[0]][cell[1]];
  const lay = (shape) => act("tile", { cell, sides: shape });
  return [
    html("h2", {}, describe(view, cell)),
    button("turn-tile", () => lay(turned(sides)), [small(sides), "Turn this tile ↻"]),
    group("It is really a", Object.entries(SHAPES).map(([words, shape]) => button(`shape-${shape}`, () => lay(shape), small(shape), { "aria-label": words }))),
    group("Who stands here?", Object.keys(view.pawns).map((colour) =>
      button(`stand-${colour}`, () => act("pawn", { colour, cell }), picture(colour), { "aria-label": capital(colour), "aria-pressed": pawnsOn(view, cell).includes(colour) }))),
    names(view, cell),
    button("done", () => $("sheet").close(), "Done", { class: "grand" }),
  ];
}

export function showCells(mending) {
  const { view } = state;
  showTeaching(mending);
  const choose = ([row, column]) => {
    if (askedFor()) return void act("name", { tile: state.view.ids[row][column], name: askedFor() });
    chosen = state.view.ids[row][column];
    showCells(mending);
    $("sheet").showModal();
  };
  $("cells").hidden = !(mending && view.tiles);
  redraw("cells", [!view.tiles], () => view.tiles && CELLS.map((cell, i) =>
    button(`cell-${i}`, () => choose(cell), [], {
      tabindex: i ? -1 : 0,
      onkeydown: (event) => { if (MOVES[event.code]) { event.preventDefault(); $(`cell-${i + MOVES[event.code]}`)?.focus(); } },
    })));
  if (view.tiles) CELLS.forEach((cell, i) => {
    const name = knownAs(view, cell);
    $(`cell-${i}`).setAttribute("aria-label", describe(view, cell));
    redraw(`cell-${i}`, [name, state.names[name]], () => name && html("span", {}, shortName(name)));
  });
  const cell = view.tiles && CELLS.find(([row, column]) => view.ids[row][column] === chosen);
  if (cell) redraw("sheet", [view, chosen], () => sheet(view, cell));
  else $("sheet").close();
}

export function mendKey(colour) {
  const { view } = state;
  const what = view.slots ? "gems" : "treasures";
  const count = view[what][colour] ?? 0;
  const change = (by, sign, words) =>
    button(`${words}-${colour}`, () => act(what, { colour, count: count + by }), sign, { "aria-label": `${capital(words)} ${what} for ${colour}`, disabled: count + by < 0 });
  return [change(-1, "−", "fewer"), change(1, "+", "more"),
    button(`turn-${colour}`, () => act("turn", { colour }), "Next", { "aria-label": `${capital(colour)} is next`, "aria-pressed": view.next === colour })];
}
