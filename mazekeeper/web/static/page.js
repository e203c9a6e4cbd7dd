// The entry, and which screen is shown. All that matters lives in the game, so a reload loses nothing.
import { keepAwake, startAwake } from "./awake.js";
import { $, redraw, useBox } from "./draw.js";
import { gameOf, hasBegun, loadGames } from "./game.js";
import { startKeys } from "./keys.js";
import { followLens, lending, startLens } from "./lens.js";
import { act, connect, dismissed, hideToast, onPhone, outage, refresh } from "./link.js";
import { showAfterwards, startAfterwards } from "./screens/afterwards.js";
import { showAsk } from "./screens/ask.js";
import { followBook, showBook } from "./screens/book.js";
import { showCheckUp, startCheckUp } from "./screens/check-up.js";
import { showLens, showLensFault, startLensScreen } from "./screens/lens.js";
import { stopAsking } from "./screens/new-game.js";
import { showNotices } from "./screens/notices.js";
import { showPlay, startPlay } from "./screens/play.js";
import { showQuit, startQuit } from "./screens/quit.js";
import { showRules, startRules } from "./screens/rules.js";
import { showSetUp, startSetUp } from "./screens/set-up.js";
import { showShelf, startShelf } from "./screens/shelf.js";
import { showVoiceNews } from "./screens/sound.js";
import { showStage } from "./screens/stage.js";
import { press } from "./screens/story.js";
import { startSpeaker } from "./speaker.js";
import { startTaps } from "./taps.js";
import { useLanguage, words } from "./words.js";

const SCREENS = {
  "set-up": showSetUp,
  play: showPlay,
  book: showBook,
  afterwards: showAfterwards,
  ask: showAsk,
  rules: showRules,
  shelf: showShelf,
  camera: showLens,
  "check-up": showCheckUp,
};

/** @param {State} state */
function show(state) {
  followLens(state);
  const game = gameOf(state.view);
  // Until somebody picks a screen, the first move turns the page.
  const [chosen] = location.hash.slice(1).split("/");
  const first = hasBegun(state) || state.fixed ? "play" : "set-up";
  const offered = Object.hasOwn(SCREENS, chosen) && !(chosen === "shelf" && state.fixed);
  const screen = offered ? chosen : first;
  useBox(game.flat ? game.box(state) : "", game.flat ? state.renamed : {});
  $("to-shelf").hidden = state.fixed;
  $("to-camera").hidden = !(onPhone() && state.camera === "phone");
  for (const link of document.querySelectorAll("nav a")) {
    if (link.getAttribute("href") === `#${screen}`) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
  document.body.className = screen === "afterwards" ? "" : game.look; // Look back may show another game
  for (const controls of document.querySelectorAll("fieldset")) controls.disabled = state.status === "paused";
  $("doing").textContent = words.status[state.status];
  $("crashed").hidden = state.crashed.length === 0;
  redraw("crashed", state.crashed, () => state.crashed.length > 0 && words.crashed(state.crashed));
  for (const [name, showScreen] of Object.entries(SCREENS)) {
    $(`${name}-screen`).hidden = name !== screen;
    if (name === screen) showScreen(state);
  }
  for (const onEveryScreen of [followBook, showLensFault, showVoiceNews, showNotices, showQuit, showStage])
    onEveryScreen(state);
  const playing = state.view.winner === null && outage !== "long" && !dismissed();
  keepAwake(playing || lending());
}

/** @param {State} state */
async function prepare(state) {
  await Promise.all([loadGames(state), useLanguage(state.choices.language ?? "en")]);
}

async function start() {
  await useLanguage(document.documentElement.lang);
  for (const each of [startTaps, startAwake, startSpeaker, startLens, startQuit]) each();
  for (const each of [
    startSetUp,
    startPlay,
    startAfterwards,
    startShelf,
    startLensScreen,
    startCheckUp,
    startRules,
  ])
    each();
  startKeys((button) => ($("set-up-screen").hidden ? press(button) : act({ do: "try-pad", button })));
  document.addEventListener("visibilitychange", refresh);
  addEventListener("hashchange", stopAsking);
  addEventListener("hashchange", hideToast);
  addEventListener("hashchange", refresh);
  addEventListener("hashchange", () => scrollTo(0, 0));
  connect({ prepare, show });
}

start();
