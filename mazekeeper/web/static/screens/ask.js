// Asking about photos: the way to a tile, or whether a turn was allowed. No game is touched.
import { button, html, inView, picture, redraw, svg } from "../draw.js";
import { load, refresh } from "../link.js";
import { words } from "../words.js";
import { photoButton, photoFault } from "./photo.js";

const SPARES = {
  NS: "M.5 0V1",
  NE: "M.5 0V.5H1",
  NES: "M.5 0V1M.5.5H1",
  N: "M.5 0V.6",
  NESW: "M.5 0V1M0 .5H1",
};
/** @type {Record<string, number>} */
const MOVES = { ArrowUp: -7, ArrowDown: 7, ArrowLeft: -1, ArrowRight: 1 };
const ARROWS = /** @type {py.Arrow[]} */ (
  [..."NESW"].flatMap((side) => [1, 3, 5].map((line) => side + line))
);

const nothingAsked = () => ({
  photo: /** @type {py.Held | undefined} */ (undefined),
  after: /** @type {py.Held | undefined} */ (undefined),
  taps: /** @type {number[]} */ ([]), // the piece's cell, and then the goal's, each as 7 × row + column
  spare: "",
  closed: /** @type {py.Arrow | null} */ (null),
  answer: /** @type {py.WayFound | py.Judged | undefined} */ (undefined),
  fault: "",
  busy: "", // the photo that is being read
});
let asked = nothingAsked();
/** @type {"way" | "legal"} */
let question = "way";
/** @type {(at: number) => Cell} */
const cell = (at) => [Math.floor(at / 7), at % 7];

/** Whatever is changed is asked at once, if it makes a whole question. @param {Partial<typeof asked>} changes */
async function change(changes) {
  const mine = { ...asked, answer: undefined, fault: "", busy: "", ...changes };
  asked = mine;
  refresh();
  const { photo, after, taps, spare, closed, busy } = mine;
  if (!photo || busy || !(question === "way" ? taps.length > 1 && spare : after)) return;
  const [start, goal] = taps.map(cell);
  const body = {
    do: question,
    photo: photo.id,
    before: photo.id,
    after: after?.id,
    start,
    goal,
    spare,
    closed,
  };
  /** @type {Loaded<py.WayFound | py.Judged>} */
  const { value, fault = "" } = await load("/ask", {}, "POST", JSON.stringify(body));
  if (asked === mine) asked = { ...mine, answer: value, fault };
  refresh();
}

/** @param {"photo" | "after"} which @param {string} text @param {boolean} grand */
function shutter(which, text, grand) {
  const take = async (/** @type {File} */ file) => {
    change({ busy: which });
    /** @type {Loaded<py.Held>} */
    const { value, fault } = await load("/ask/photo", {}, "POST", file);
    if (!value) change({ fault, after: undefined });
    else
      change(
        which === "after" ? { after: value } : { ...nothingAsked(), photo: value, spare: value.spare ?? "" },
      );
  };
  return photoButton(`ask-${which}`, text, take, { busy: asked.busy === which, grand });
}

/** @param {HTMLElement} made @param {number} row @param {number} column from -1 to 7 */
function placed(made, row, column) {
  made.style.gridArea = `${row + 2} / ${column + 2}`;
  return made;
}

/** @param {py.Arrow} name */
function arrow(name) {
  const [side, line] = [name[0], Number(name[1])];
  const [edge, closed] = ["NW".includes(side) ? -1 : 7, asked.closed === name];
  const made = button(
    `ask-${name}`,
    () => change({ closed: closed ? null : name }),
    closed ? "⊘" : "▼◀▲▶"["NESW".indexOf(side)],
    {
      class: "ask-arrow",
      "aria-label": words.ask.arrow(side, line + 1),
      "aria-pressed": closed,
    },
  );
  return "NS".includes(side) ? placed(made, edge, line) : placed(made, line, edge);
}

/** A third tap chooses another goal. @param {py.Held} photo @param {number} at */
function tile({ pawns }, at) {
  const [[row, column], { taps }] = [cell(at), asked];
  const pawn = Object.keys(pawns).find((colour) => `${pawns[colour]}` === `${cell(at)}`);
  const tap = () => change({ taps: taps[0] === at ? [] : [...taps.slice(0, 1), at] });
  const mark = taps[0] === at ? picture(pawn ?? "sparkle") : taps[1] === at && picture("chest");
  const made = button(`ask-cell-${at}`, tap, mark, {
    "aria-label": words.ask.cell(row + 1, column + 1, pawn),
    "aria-pressed": taps.includes(at),
    tabindex: at === (taps.at(-1) ?? 0) ? 0 : -1,
    onkeydown: (event) => {
      if (!MOVES[event.code]) return;
      event.preventDefault();
      document.getElementById(`ask-cell-${at + MOVES[event.code]}`)?.focus();
    },
  });
  return placed(made, row, column);
}

/** @param {py.Held} photo */
function board(photo) {
  const tiles = question === "way" && Array.from({ length: 49 }, (_, at) => tile(photo, at));
  const image = html("img", { src: photo.flat, alt: words.ask.flat });
  return [
    html("div", { class: "board asked" }, image, tiles, ARROWS.map(arrow)),
    html("p", { class: "quiet" }, words.ask.closed),
  ];
}

function spares() {
  const choices = Object.entries(SPARES).map(([spare, d]) => {
    const look = { class: "picture", viewBox: "0 0 1 1", "aria-hidden": true };
    const face = svg(
      "svg",
      look,
      svg("rect", { class: "wall", width: 1, height: 1 }),
      svg("path", { class: "way", d }),
    );
    const label = /** @type {Record<string, string>} */ (words.mend.shapes)[spare];
    return button(`ask-spare-${spare}`, () => change({ spare }), face, {
      "aria-label": label,
      "aria-pressed": asked.spare === spare,
    });
  });
  return html(
    "div",
    { class: "row", role: "group", "aria-label": words.ask.spare },
    html("b", {}, words.ask.spare),
    choices,
  );
}

/** @type {(src: string) => Child} */
const drawn = (src) => html("img", { class: "drawn", src, alt: words.ask.drawn });

/** @param {py.WayFound} way */
function theWay({ steps, guessed }) {
  const say = words.ask;
  const lines = steps?.map((step) =>
    html("li", {}, html("p", {}, say.step(step.arrow[0], step.walks)), drawn(step.picture)),
  );
  return [
    html("h3", {}, steps ? say.turns(steps.length) : say.noWay),
    guessed && html("p", { class: "quiet" }, say.guessed),
    lines && lines.length > 0 && html("ol", {}, lines),
  ];
}

/** @param {py.Judged} judged */
function theVerdict({ verdict: { legal, rule, player, pawn, walked }, doubt, picture: src }) {
  const [say, name] = [words.ask, words.pawn(pawn ?? player ?? "red")];
  const more = doubt
    ? say.doubts[doubt](name)
    : rule
      ? say.fouls[rule](name)
      : walked
        ? say.walked(name)
        : say.stayed;
  const title = legal ? say.legal : doubt ? say.unsure : say.illegal;
  return [html("h3", { class: legal ? "good" : undefined }, title), html("p", {}, more), drawn(src)];
}

export function showAsk() {
  const [say, { photo, after, taps, answer, fault, busy }] = [words.ask, asked];
  const facts = [question, photo?.id, after?.id, taps, asked.spare, asked.closed, fault, busy];
  redraw("questions", question, () =>
    /** @type {const} */ (["way", "legal"]).map((name) => {
      const choose = () => {
        question = name;
        change({});
      };
      return button(`ask-${name}`, choose, say.questions[name], { "aria-pressed": question === name });
    }),
  );
  redraw("asking", facts, () => [
    html("p", {}, say.about[question]),
    html(
      "div",
      { class: "row" },
      shutter("photo", question === "way" ? words.photo.take : say.before, !photo),
      question === "legal" && photo && shutter("after", say.after, !after),
    ),
    photoFault(fault),
    photo &&
      question === "way" && [
        !photo.spare_seen && spares(),
        html("h3", { role: "status" }, say.taps[taps.length]),
      ],
    photo && board(photo),
  ]);
  redraw("answer", [facts, Boolean(answer)], () =>
    answer
      ? inView(html("div", { class: "form" }, "steps" in answer ? theWay(answer) : theVerdict(answer)))
      : html("p", { class: "quiet" }, say.notKept),
  );
}
