// The set-up screen.
import { $, button, element, html, picture, redraw } from "../draw.js";
import { gameOf, games, hasBegun } from "../game.js";
import { act, invitePhones, now, onPhone, pause, refresh, toast } from "../link.js";
import { shortName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";
import { aim, checkAim, showAim, startAim } from "./aim.js";
import { showCameras, startCameras } from "./cameras.js";
import { showCode } from "./codes.js";
import { showCompany } from "./company.js";
import { PHOTOS, showTurnPhoto } from "./photo.js";
import { showSound, startSound } from "./sound.js";
import { showWays } from "./ways.js";

let needsPropping = false;
let wantsBookCode = false;

/** @param {State} state */
function gameChoices(state) {
  const choices = state.games.flatMap((game) => games[game].choices().map((choice) => ({ ...choice, game })));
  return choices.map(({ game, box, picture: icon, title, about, needsCamera }, i) => {
    const blind = needsCamera && !state.camera;
    const chosen = state.view.game === game && (!box || state.box === box);
    const choose = answering(() => chosen || act({ do: "new-game", game, box }));
    const face = [
      picture(icon),
      html("span", {}, html("b", {}, title), " ", html("small", {}, blind ? words.setUp.needsCamera : about)),
    ];
    return button(`game-${i}`, choose, face, {
      "aria-pressed": chosen,
      disabled: (state.fixed || blind) && !chosen,
    });
  });
}

/** @param {State} state */
export function showSetUp(state) {
  const { view, press, faults, camera, live } = state;
  const game = gameOf(view);
  const seating = game.seating(state);
  $("viewfinder").hidden = !live;
  const start = hasBegun(state) ? words.setUp.back : words.html.start;
  redraw("start", start, () => start);
  $("goes-on").hidden = state.fixed;
  $("forget").hidden = !state.phones_known;
  $("add-to-menu").hidden = state.menu_entry !== false || onPhone();
  $("who-starts").textContent = seating.title;
  const unseen = !game.found(view, aim) && camera !== PHOTOS;
  if (needsPropping !== unseen) element("propping", HTMLDetailsElement).open = needsPropping = unseen;
  showAim(state, "aim", camera !== PHOTOS || live);
  showTurnPhoto(state, "first-photo");
  $("handles").hidden = camera === PHOTOS;
  showCameras(state);
  showCode(state, "camera", camera === "phone" && !live);
  showCode(state, "photos", camera === PHOTOS && !live && !onPhone());
  showCode(state, "book", wantsBookCode);
  showSound(state);
  redraw("games", [view.game, state.box, !camera], () => gameChoices(state));
  showCompany(state, game.players(state));
  showWays(state, game.players(state));
  redraw("starters", [view, camera, state.choices.names, state.portraits], () => seating.choices);
  redraw("pad-check", [press, faults.speaker, start], () => [
    faults.speaker && html("p", {}, words.setUp.silent(faults.speaker)),
    press.button
      ? html(
          "p",
          { class: "good" },
          picture(press.button),
          " ",
          words.setUp.padWorks(shortName(press.button)),
        )
      : html("p", { class: "quiet" }, words.setUp.tryPad),
    html("p", { class: "quiet" }, words.setUp.onlyTrying(start)),
  ]);
}

export async function startSetUp() {
  startAim();
  startCameras();
  startSound();
  $("start").onclick = () => gameOf(now().view).start(now());
  $("add-to-menu").onclick = answering(async () => {
    if (await act({ do: "add-to-menu" })) toast(words.setUp.inMenu);
  });
  $("invite").onclick = async () => {
    wantsBookCode = await invitePhones();
    refresh();
  };
  $("forget").onclick = answering(async () => {
    wantsBookCode = false;
    if (await act({ do: "forget-phones" })) toast(words.setUp.forgotten);
  });
  for (; ; await pause(500)) {
    if (!$("set-up-screen").hidden && !document.hidden) await checkAim({ "set-up": 1 });
  }
}
