// The set-up screen.
import { showCompany } from "./company.js";
import { $, button, html, picture, redraw, svg } from "./draw.js";
import { act, get, invitePhones, keepFresh, pause, state } from "./link.js";
import { answers } from "./prompts.js";
import { playerName, shortName } from "./story.js";

const ADVICE = {
  dark: "It is too dark. Switch on a lamp.",
  aim: "Point the camera at the whole board. If it is there and I miss it, drag the four dots to the corners of the tiles.",
  markers: "Point the camera at the whole printed board, with the square markers round its edge.",
  "cut-off": "A corner is out of the picture. Move the camera back a little.",
  closer: "The board is small. Move the camera closer.",
  steep: "The camera is too low. Put it higher up.",
  focus: "The picture is blurred. Wipe the lens, or move back until it is sharp.",
  glare: "The lamp is glaring on the board. Move it to one side.",
};
const GAMES = [
  ["electronic", "electronic", "wizard", "The magic book", "With the Electronic Labyrinth box"],
  ["electronic", "classic", "dragon", "The magic book, on the classic box", "Its own pictures play the parts"],
  ["electronic", "kit", "gnome", "The magic book, with the printed kit", "Its tokens on a classic box, or its own board"],
  ["classic", undefined, "chest", "Classic treasure hunt", "I watch the maze and count the treasures"],
  ["runes", undefined, "rune", "The rune labyrinth", "For 3 to 6, on a board that you print"],
  ["phantom", undefined, "phantom", "Das Phantom", "For 2 to 6, on a board that you print"],
];
const NUDGES = { ArrowLeft: [-0.01, 0], ArrowRight: [0.01, 0], ArrowUp: [0, -0.01], ArrowDown: [0, 0.01] };

let aim = { webcams: [], corners: null, advice: [] };
let corners = [[0.25, 0.2], [0.75, 0.2], [0.75, 0.8], [0.25, 0.8]];
let dragging = false;
let needsPropping = false;
let wantsBookCode = false;

export function aimWords({ advice, corners: found }) {
  const words = [...advice.map((fault) => ADVICE[fault]), !advice.length && state.advice?.text].filter(Boolean);
  if (!state.live) return html("p", {}, state.camera ? "Waiting for a picture…" : "No camera yet. A phone will do, or you can play without.");
  return [found && html("p", { class: "good" }, "✓ I can see the board."), words.map((each) => html("p", {}, each))];
}

function drawOutline() {
  $("outline").replaceChildren(svg("path", { d: `M${corners.join("L")}Z` }));
  corners.forEach(([x, y], i) => Object.assign($(`corner-${i}`).style, { left: `${100 * x}%`, top: `${100 * y}%` }));
}

function handle(i) {
  const place = (x, y) => { corners[i] = [x, y].map((share) => Math.min(Math.max(share, 0), 1)); drawOutline(); };
  const drop = () => { if (dragging) act("corners", { corners }); dragging = false; };
  return html("button", {
    id: `corner-${i}`,
    class: "handle",
    "aria-label": `Corner ${i + 1} of the board; the arrow keys move it`,
    onpointerdown: (event) => { dragging = true; event.target.setPointerCapture(event.pointerId); },
    onpointermove: (event) => {
      const frame = $("preview").getBoundingClientRect();
      if (dragging && event.buttons) place((event.clientX - frame.left) / frame.width, (event.clientY - frame.top) / frame.height);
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

function code(part, last) {
  return html("div", { class: "code" },
    html("img", { src: state.phones[part].code, alt: `A code to scan, for the phone as the ${part}` }),
    html("ol", {},
      html("li", {}, "With the phone on the same Wi-Fi, scan this code."),
      html("li", {}, "It warns that the page is not private. That is only because the page comes from your own computer."),
      html("li", {}, "iPhone: ", html("b", {}, "Show Details"), ", then ", html("b", {}, "visit this website"), ". Android: ", html("b", {}, "Advanced"), ", then ", html("b", {}, "Proceed"), "."),
      html("li", {}, last)));
}

function cameras() {
  const choice = (id, source, children, first) =>
    button(id, async () => (!first || (await first())) && act("camera", { source }), children, { "aria-pressed": (state.camera ?? "") === source });
  const webcam = (name, i) => {
    const image = html("img", { alt: "" });
    keepFresh(image, "/camera.jpg", { name });
    return choice(`webcam-${i}`, name, [image, name]);
  };
  return [aim.webcams.map(webcam), choice("use-phone", "phone", "Use a phone as the camera", invitePhones), choice("no-camera", "", "Play with no camera")];
}

function gameChoice([game, box, icon, title, words], i) {
  const choose = () => (!state.can_undo || confirm("Leave the game that is being played?")) && act("new-game", { game, box });
  const chosen = state.view.game === game && (!box || state.box === box);
  return button(`game-${i}`, () => chosen || choose(), [picture(icon), html("span", {}, html("b", {}, title), " ", html("small", {}, words))], { "aria-pressed": chosen, disabled: state.fixed && !chosen });
}

const gathering = (view) => (view.prompt.step === "gather" ? answers("seat") : html("p", {}, view.players.map(playerName).join(", ")));

export function showSetUp() {
  const { view, phones, press } = state;
  $("viewfinder").hidden = !state.live;
  $("start").textContent = state.can_undo ? "Back to the game" : "Start playing";
  $("who-starts").textContent = view.chart ? "Who is playing?" : view.shifts ? "Who is next?" : "Who starts?";
  const unseen = view.chart ? !aim.corners : !view.tiles;
  if (needsPropping !== unseen) $("propping").open = needsPropping = unseen;
  redraw("aim", [aim.advice, !aim.corners, state.live, state.camera, state.advice?.text], () => aimWords(aim));
  redraw("cameras", [aim.webcams, state.camera], () => !state.fixed && cameras());
  redraw("camera-code", [phones, state.camera, state.live], () => phones && state.camera === "phone" && !state.live && code("camera", "Tap the green button, and allow the camera."));
  redraw("book-code", [phones, wantsBookCode], () => phones && wantsBookCode && code("book", "The phone is now the magic book."));
  redraw("games", [view.game, state.box], () => [GAMES.map(gameChoice)]);
  showCompany();
  redraw("starters", [view.players, view.next, state.choices.names, view.prompt], () => view.chart ? gathering(view) :
    view.players?.map((colour) => button(`starter-${colour}`, () => act("turn", { colour }), [picture(colour), playerName(colour)], { "aria-pressed": view.next === colour }))
      ?? html("p", { class: "quiet" }, state.camera ? "Stand your pawns on their corners, and I will find the players." : "The youngest."));
  redraw("pad-check", [press, state.faults.speaker], () => [
    state.faults.speaker && html("p", {}, `This computer is silent: ${state.faults.speaker}. On the Book page, choose “Speak from here”.`),
    press.button ? html("p", { class: "good" }, picture(press.button), ` ✓ That was ${shortName(press.button)}. The pad works.`) : html("p", { class: "quiet" }, "To try a number pad, press 1 on it."),
  ]);
}

$("handles").append(...[0, 1, 2, 3].map(handle));
drawOutline();
$("sound-check").onclick = () => act("sound-check");
$("invite").onclick = async () => { wantsBookCode = Boolean(await invitePhones()); showSetUp(); };
$("stream").onsubmit = (event) => { event.preventDefault(); act("camera", { source: $("address").value }); };
keepFresh($("preview"), "/camera.jpg");

(async () => {
  for (;; await pause(500)) {
    if ($("set-up-screen").hidden || document.hidden) continue;
    aim = (await (await get("/aim"))?.json().catch(() => null)) ?? aim;
    if (aim.corners && !dragging) corners = aim.corners;
    drawOutline();
    showSetUp();
  }
})();
