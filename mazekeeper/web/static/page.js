// Which screen is shown. All that matters lives in the game, so a reload loses nothing.
import { showAfterwards } from "./afterwards.js";
import { followBook, showBook } from "./book.js";
import { $ } from "./draw.js";
import { showLens } from "./lens.js";
import { connect, state } from "./link.js";
import { showPlay } from "./play.js";
import { showSetUp } from "./set-up.js";

const SCREENS = { "set-up": showSetUp, play: showPlay, book: showBook, afterwards: showAfterwards, camera: showLens };
const DOING = {
  watching: "◉ Watching the board",
  "waiting for hands": "… Waiting for hands",
  "cannot see": "⊘ Cannot see the board",
  "no camera": "⊘ No camera",
  paused: "‖ Paused",
};

function show() {
  if (!state) return;
  // Until somebody picks a screen, the first shift turns the page.
  const chosen = location.hash.slice(1);
  const screen = Object.hasOwn(SCREENS, chosen) ? chosen : state.view.shifts || state.view.round || state.fixed ? "play" : "set-up";
  for (const name of Object.keys(SCREENS)) $(`${name}-screen`).hidden = name !== screen;
  for (const link of document.querySelectorAll("nav a")) {
    if (link.hash === `#${screen}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  document.body.classList.toggle("on-map", Boolean(state.view.chart));
  $("doing").textContent = DOING[state.doing];
  SCREENS[screen]();
  followBook();
}

addEventListener("hashchange", show);
connect(show);
