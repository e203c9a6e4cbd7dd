// Stepping through this game or one on the shelf, and having a photo read.
import { $, element, html, redraw } from "../draw.js";
import { gameOf } from "../game.js";
import { address, get, load, now, onPhone, post, toast } from "../link.js";
import { asIn } from "../names.js";
import { described } from "../shelved.js";
import { words } from "../words.js";
import { logged } from "./log.js";

/** @type {PastGame} */
const NO_GAME = { turns: [], log: [], saved: null, names: {}, forms: {} };
/** @type {{ id: string | null, game: PastGame, fault?: string }} */
let shown = { id: null, game: NO_GAME };
let fetchedFor = "";
const slider = () => element("turn", HTMLInputElement);

/** The game that the address names, as in #afterwards/ID. */
const named = () => new URLSearchParams(`id=${location.hash.split("/")[1] ?? ""}`).get("id");

function showTurn(steps = 0) {
  if (steps) slider().stepUp(steps);
  const { game, fault } = shown;
  const { turns, log, saved, names } = game;
  const [number, last] = [Number(slider().value), turns.length - 1];
  const view = turns.at(number);
  const past = view && asIn(game, () => gameOf(view).past(view));
  const nothing = fault ?? (log.length > 0 ? words.past.unseen : words.past.nothing);
  $("afterwards-screen").className = `spread ${view ? gameOf(view).look : ""}`;
  $("earlier").toggleAttribute("disabled", number === 0);
  $("later").toggleAttribute("disabled", number >= last);
  redraw("past", [view, saved, nothing], () => (past ? past.board : html("p", { class: "empty" }, nothing)));
  const title = html("b", {}, number ? words.past.turn(number, last) : words.past.start);
  // With no camera there are no turns, but there is still a story.
  const lines = view ? log.filter(({ turn }) => turn === number) : log;
  const told = () => asIn(game, () => logged(lines, view ?? now().view));
  $("stepping").hidden = !view;
  redraw("past-words", [view, saved, names, number, last, lines], () => [
    past && html("p", {}, title),
    told(),
    past?.standings,
  ]);
}

/** @param {py.Shelved | null} saved */
function whichGame(saved) {
  const about = saved && described(saved);
  return html(
    "div",
    { class: "asking" },
    about && html("p", {}, html("b", {}, about.title), html("br"), about.date, html("br"), about.outcome),
    html("a", { class: "button", href: "#shelf" }, words.past.toShelf),
  );
}

/** The game as files to keep. Only the sliding maze has moves to list and to watch.
 * @param {string} game its id @param {PastGame} past */
function keepsakes(game, { turns, log }) {
  const forms = turns.at(-1)?.tiles
    ? /** @type {const} */ (["html", "gif", "jsonl"])
    : /** @type {const} */ (["html"]);
  const links = forms.map((form) => {
    const [href, download] = [address(`/export.${form}`, { game }), `mazekeeper-${game}.${form}`];
    return html("a", { id: `export-${form}`, class: "button", href, download }, words.past.forms[form]);
  });
  return log.length > 0 && [html("h2", {}, words.past.keep), html("div", { class: "row" }, links)];
}

/** @param {State} state */
export async function showAfterwards(state) {
  const id = named() || state.id;
  const other = id !== state.id;
  const occasion = JSON.stringify([location.hash, id, other || state.version, state.choices.language]);
  if (occasion === fetchedFor) return;
  fetchedFor = occasion;
  if (id !== shown.id) {
    shown = { id, game: NO_GAME, fault: words.past.loading };
    slider().max = "0";
    for (const part of ["past-game", "keeping"]) redraw(part, null, () => null);
    showTurn();
  }
  const game = gameOf(state.view);
  $("photos").hidden = other || !game.flat;
  const secret = onPhone() && game.hasSecrets(state.view);
  $("reporting").hidden = other || secret || !game.flat || !game.ready(state.view);
  /** @type {Loaded<PastGame>} */
  const { value = shown.game, fault } = await load("/history", named() ? { game: id } : {});
  if (occasion !== fetchedFor) return;
  const [{ saved, turns }, atEnd] = [value, slider().value === slider().max];
  shown = { id, game: value, fault };
  slider().max = String(Math.max(turns.length - 1, 0));
  if (atEnd) slider().value = slider().max;
  const kept = !state.fixed && !fault && (other || state.begun) && id;
  redraw(
    "keeping",
    [kept, turns.length > 0, value.log.length > 0, address("")],
    () => kept && keepsakes(kept, value),
  );
  redraw("past-game", [named(), saved], () => Boolean(named()) && whichGame(saved));
  showTurn();
}

async function read(/** @type {File | undefined} */ file) {
  if (!file) return;
  $("photo-read").replaceChildren(words.photo.reading);
  /** @type {Photo | null} */
  const seen = await post("/photo", file);
  if (!seen) return $("photo-read").replaceChildren();
  const text =
    "reason" in seen ? words.photo.unread(file.name, seen.reason) : words.photo.read(file.name, seen);
  $("photo-read").replaceChildren(
    html("p", {}, text),
    html("img", { src: seen.picture, alt: words.photo.alt }),
  );
}

async function saveReport() {
  const report = await (await get("/report.zip"))?.blob();
  if (report) html("a", { href: URL.createObjectURL(report), download: "mazekeeper-report.zip" }).click();
  else toast(words.past.noReport);
}

export function startAfterwards() {
  for (const occasion of ["hashchange", "reconnected"]) {
    addEventListener(occasion, () => {
      fetchedFor = "";
    });
  }
  $("turn").oninput = () => showTurn();
  $("earlier").onclick = () => showTurn(-1);
  $("later").onclick = () => showTurn(1);
  $("photo").onchange = () => read(element("photo", HTMLInputElement).files?.[0]);
  $("report").onclick = saveReport;
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    if (!event.dataTransfer?.files.length || !gameOf(now().view).flat) return;
    location.hash = "afterwards";
    read(event.dataTransfer.files[0]);
  });
}
