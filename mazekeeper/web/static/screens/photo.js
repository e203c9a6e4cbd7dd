// The button that takes a photo, and the game that is played with one photo a turn.
import { html, redraw } from "../draw.js";
import { load, onPhone, refresh } from "../link.js";
import { words } from "../words.js";

export const PHOTOS = "photo-a-turn";
/** What became of the latest photo, and in which game. */
let turn = { busy: false, fault: "", id: /** @type {State["id"]} */ (null) };

/** A phone opens its camera, and a computer its files.
 * @param {string} id @param {string} text @param {(photo: File) => unknown} take */
export function photoButton(id, text, take, { busy = false, grand = true } = {}) {
  const input = html("input", {
    id,
    class: "unseen",
    type: "file",
    accept: onPhone() ? "image/*" : "image/*,.heic", // with a second type, some Androids open no camera
    capture: "environment",
    disabled: busy,
  });
  input.onchange = () => {
    const photo = input.files?.[0];
    input.value = "";
    if (photo) take(photo);
  };
  const face = html("span", { class: grand ? "button grand" : "button" }, busy ? words.photo.reading : text);
  return html("label", { class: "shutter" }, input, face);
}

/** @param {string} fault */
export const photoFault = (fault) => fault && html("p", { class: "notice", role: "alert" }, fault);

/** @param {File} photo @param {State["id"]} id */
async function send(photo, id) {
  turn = { busy: true, fault: "", id };
  refresh();
  const { fault = "" } = await load("/turn-photo", {}, "POST", photo);
  turn = { busy: false, fault, id };
  refresh();
}

/** @param {State} state @param {string} part */
export function showTurnPhoto({ id, camera, view, status, live, objection }, part) {
  const wanted = camera === PHOTOS && view.winner === null && status !== "paused";
  const note = objection ? words.photo.onceMended : live ? words.photo.eachTurn : words.photo.first;
  redraw(part, [wanted, turn, id, note], () => [
    wanted && [
      photoButton(`${part}-input`, words.photo.take, (photo) => send(photo, id), { busy: turn.busy }),
      photoFault(turn.id === id ? turn.fault : "") || html("p", { class: "quiet" }, note),
    ],
  ]);
}
