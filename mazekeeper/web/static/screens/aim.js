// How well the camera is aimed, and the four dots that can be dragged to the board's corners.
import { $, element, html, redraw, svg } from "../draw.js";
import { act, get, refresh } from "../link.js";
import { words } from "../words.js";

/** @type {Record<string, number[]>} */
const NUDGES = { ArrowLeft: [-0.01, 0], ArrowRight: [0.01, 0], ArrowUp: [0, -0.01], ArrowDown: [0, 0.01] };

/** @type {py.Aim} */
export let aim = { webcams: [], corners: null, advice: [], none_opens: false, remembered: null };
/** @type {NonNullable<py.Aim["corners"]>} */
const USUAL = [
  [0.25, 0.2],
  [0.75, 0.2],
  [0.75, 0.8],
  [0.25, 0.8],
];
let corners = [...USUAL];
let dragging = false;
const clamped = (/** @type {number} */ share) => Math.min(Math.max(share, 0), 1);

export async function checkAim(query = {}) {
  const had = aim.corners;
  aim = (await (await get("/aim", query))?.json().catch(() => null)) ?? aim;
  if ((aim.corners || had) && !dragging) corners = [...(aim.corners ?? USUAL)];
  drawOutline();
  refresh();
}

/** @param {State} state @param {"aim" | "lending"} id the first has the dots */
export function showAim({ live, camera, advice, faults, status }, id, wanted = true) {
  const seen = Boolean(aim.corners) && status !== "cannot-see";
  redraw(id, [wanted, aim.advice, seen, live, camera, advice?.text, faults.camera], () => {
    if (!wanted) return null;
    const say = words.aim;
    if (!live) {
      if (!camera) return html("p", {}, say.noCamera);
      const again = camera === "phone" && id === "aim" && html("p", {}, say.tapAgain);
      return [html("p", {}, say.waiting(camera, faults.camera)), again];
    }
    const lines = aim.advice.length ? aim.advice.map((fault) => say.advice[fault]) : [advice?.text];
    const drag = id === "aim" && aim.advice.includes("aim") && say.drag;
    return [
      seen && html("p", { class: "good" }, say.seen),
      [...lines, drag].map((line) => line && html("p", {}, line)),
    ];
  });
}

function drawOutline() {
  element("outline", SVGElement).replaceChildren(svg("path", { d: `M${corners.join("L")}Z` }));
  for (const [i, [x, y]] of corners.entries()) {
    Object.assign($(`corner-${i}`).style, { left: `${100 * clamped(x)}%`, top: `${100 * clamped(y)}%` });
    $(`corner-${i}`).setAttribute("aria-label", words.aim.corner(i + 1));
  }
}

function drop() {
  if (dragging) act({ do: "corners", corners: [corners[0], corners[1], corners[2], corners[3]] });
  dragging = false;
}

function handle(/** @type {number} */ i) {
  /** @type {(x: number, y: number) => void} */
  const place = (x, y) => {
    corners[i] = [clamped(x), clamped(y)];
    drawOutline();
  };
  return html("button", {
    id: `corner-${i}`,
    class: "handle",
    onpointerdown: (event) => {
      dragging = true;
      $(`corner-${i}`).setPointerCapture(event.pointerId);
    },
    onpointermove: ({ buttons, clientX, clientY }) => {
      const { left, top, width, height } = $("preview").getBoundingClientRect();
      if (dragging && buttons) place((clientX - left) / width, (clientY - top) / height);
    },
    onkeydown: (event) => {
      const nudge = NUDGES[event.code];
      if (!nudge) return;
      event.preventDefault();
      dragging = true;
      place(corners[i][0] + nudge[0], corners[i][1] + nudge[1]);
    },
    onpointerup: drop,
    onpointercancel: drop,
    onkeyup: drop,
  });
}

export function startAim() {
  $("handles").append(...[0, 1, 2, 3].map(handle));
  drawOutline();
}
