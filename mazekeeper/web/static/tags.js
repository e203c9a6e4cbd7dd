// The words beside the rings on a board. Each goes as near to its ring as it can without covering anything.
import { svg } from "./draw.js";

const [LETTER, HEIGHT, BASELINE] = [0.17, 0.56, 0.115]; // at the size that style.css gives a tag
const OFFSETS = Array.from({ length: 61 }, (_, i) => (i - 30) / 10);

/** A rectangle, by its middle and half of its width and height.
 * @typedef {{ x: number, y: number, w: number, h: number }} Box */

/** @type {(one: Box, other: Box) => number} */
const gap = (one, other) =>
  Math.max(Math.abs(one.x - other.x) - one.w - other.w, Math.abs(one.y - other.y) - one.h - other.h);
/** @type {(spot: Spot) => Box} */
const around = ({ x, y, r }) => ({ x, y, w: r, h: r });

/** @param {(Spot & { text: string })[]} rings @param {Spot[]} pawns @param {number[]} viewBox */
export function tags(rings, pawns, [left, top, width, height]) {
  const taken = [...rings, ...pawns].map(around);
  /** @type {(box: Box) => boolean} */
  const free = (box) =>
    Math.abs(box.x - left - width / 2) + box.w <= width / 2 &&
    Math.abs(box.y - top - height / 2) + box.h <= height / 2 &&
    taken.every((other) => gap(box, other) >= 0);
  return rings.map(({ x, y, text }) => {
    if (!text) return null;
    const [textLength, h] = [LETTER * text.length, HEIGHT / 2];
    const distance = (/** @type {Box} */ box) => Math.hypot((box.x - x) / (1 + box.w), box.y - y - 0.01);
    const boxes = OFFSETS.flatMap((dx) =>
      OFFSETS.map((dy) => ({ x: x + dx, y: y + dy, w: textLength / 2 + 0.08, h })),
    );
    const box = boxes.sort((one, other) => distance(one) - distance(other)).find(free);
    if (!box) return null;
    taken.push(box);
    const look = { class: "tag", textLength, lengthAdjust: "spacingAndGlyphs" };
    return svg("text", { x: box.x, y: box.y + BASELINE, ...look }, text);
  });
}
