// Stepping through the game, and having a photo read.
import { chartPicture } from "./chart.js";
import { $, html, picture, redraw } from "./draw.js";
import { travellers } from "./journey.js";
import { get, post, state, toast } from "./link.js";
import { maze } from "./maze.js";
import { keyOf, playerName } from "./story.js";

const SIDES = { N: "top", E: "right", S: "bottom", W: "left" };
let turns = [];
let version = null;

function showTurn() {
  const number = Number($("turn").value);
  const view = turns[number];
  $("earlier").disabled = number === 0;
  $("later").disabled = number >= turns.length - 1;
  redraw("past", [view], () => (view ? (view.chart ? chartPicture : maze)(view) : html("p", { class: "empty" }, "There is no game to look back on yet.")));
  redraw("past-words", [view, turns.length], () => view && [
    html("p", {}, html("b", {}, number ? `Turn ${number} of ${turns.length - 1}. ` : "The start."),
      view.last && `${playerName(view.last.player)} pushed in from the ${SIDES[view.last.arrow[0]]}.`),
    view.chart ? travellers(view) : view.players.map((colour) => html("div", { class: "key" }, picture(colour), html("b", {}, playerName(colour)), keyOf(view, colour))),
  ]);
}

export async function showAfterwards() {
  if (version === state.version) return;
  version = state.version;
  const atEnd = $("turn").value === $("turn").max;
  turns = (await (await get("/history"))?.json()) ?? turns;
  $("turn").max = Math.max(turns.length - 1, 0);
  if (atEnd) $("turn").value = $("turn").max;
  showTurn();
}

async function read(file) {
  if (!file) return;
  $("photo-read").replaceChildren("Reading…");
  const seen = await post("/photo", file);
  if (!seen) return $("photo-read").replaceChildren();
  const pawns = Object.keys(seen.pawns ?? {}).join(", ") || "none";
  const words = seen.reason ?? `I can make out ${49 - seen.unsure.length} of the 49 tiles. Pawns: ${pawns}. ${seen.line ? "A line is half pushed." : ""} ${seen.note ?? ""}`;
  $("photo-read").replaceChildren(html("p", {}, `${file.name}: ${words}`), html("img", { src: seen.picture, alt: "The photo, with the paths and pawns drawn in" }));
}

$("turn").oninput = showTurn;
$("earlier").onclick = () => { $("turn").stepDown(); showTurn(); };
$("later").onclick = () => { $("turn").stepUp(); showTurn(); };
$("photo").onchange = (event) => read(event.target.files[0]);
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (!event.dataTransfer.files.length) return;
  location.hash = "afterwards";
  read(event.dataTransfer.files[0]);
});

$("report").onclick = async () => {
  const report = await (await get("/report.zip"))?.blob();
  if (report) html("a", { href: URL.createObjectURL(report), download: "mazekeeper-report.zip" }).click();
  else toast("I have not seen a board yet, so there is nothing to report.");
};
