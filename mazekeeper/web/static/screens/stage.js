// What flies across the page: the witch when she speaks, and a shower at a win. style.css moves them.
import { html, picture, redraw } from "../draw.js";

const SHOWER = ["gem", "sparkle", "crown", "sparkle"];

function falling(/** @type {number} */ i) {
  const one = html("i", {}, picture(SHOWER[i % SHOWER.length]));
  one.style.left = `${(i * 37) % 94}%`;
  one.style.animationDelay = `${((i * 7) % 20) / 10}s`;
  return one;
}

/** @param {State} state */
export function showStage({ id, view, saying, speaking }) {
  const won = view.winner !== null;
  const witch = !won && speaking !== null && saying[0]?.speaker === "witch";
  redraw("stage", [id, won, witch], () => [
    won && Array.from({ length: 28 }, (_, i) => falling(i)),
    witch && html("b", {}, picture("witch")),
  ]);
}
