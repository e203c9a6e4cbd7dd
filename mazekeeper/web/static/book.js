// The magic book: its ten buttons, the keypad, and this device as the speaker.
import { $, button, html, picture, redraw } from "./draw.js";
import { act, connect, get, state } from "./link.js";
import { showAnswers } from "./prompts.js";
import { shortName, showCaption, showNotice, showWhose } from "./story.js";

const BUTTONS = ["giant", "dragon", "fairy", "unicorn", "gnome", "hand", "chest", "scroll", "castle", "repeat"];
const MENU = ["Book is wrong", "Undo", "Hint", "Pause", "Volume", "New game", "Quit", "Back", "Back", "Back"];
let pressed = null;
let sound = null; // an AudioContext, while this device is the speaker
let playing = { number: null, source: null };

function press(name) {
  navigator.vibrate?.(20);
  act("press", { button: name });
}

export function showButtons(id) {
  const prompted = Boolean(state.view.chart) && !state.menu; // the answers take their place
  redraw(id, [state.names, state.menu, prompted], () => !prompted && BUTTONS.map((name, i) =>
    button(`${id}-${name}`, () => press(name), [html("kbd", { "aria-hidden": true }, (i + 1) % 10), picture(name), state.menu ? MENU[i] : shortName(name)], { "data-button": name })));
}

function toggleSpeaker() {
  sound?.close();
  sound = sound ? null : new AudioContext();
  playing = { number: null, source: null };
  connect(undefined, Boolean(sound));
  showBook();
}

export function showBook() {
  showWhose("book-whose");
  showCaption("book-caption");
  showNotice("book-notice");
  showButtons("big-book");
  if (state.view.chart) showAnswers("book-answers");
  redraw("book-tools", [Boolean(sound), !state.view.chart], () => [
    state.view.chart && button("say-again", () => press("repeat"), [picture("repeat"), "Repeat"]),
    button("hint", () => act("hint"), [picture("hint"), "Hint"]),
    button("speaker", toggleSpeaker, "Speak from here", { "aria-pressed": Boolean(sound) }),
  ]);
}

async function speak() {
  const number = state.speaking;
  if (!sound || number === null || number === playing.number) return;
  playing.source?.stop();
  const line = (playing = { number, source: null });
  const data = await (await get(`/voice/${number}.wav`))?.arrayBuffer();
  const buffer = data && (await sound?.decodeAudioData(data).catch(() => null));
  if (!buffer || line !== playing) return;
  line.source = new AudioBufferSourceNode(sound, { buffer });
  line.source.connect(sound.destination);
  line.source.start();
}

/** On every screen: show each press, wherever it was made, and speak if asked to. */
export function followBook() {
  const { number, button: name } = state.press;
  if (pressed !== null && number !== pressed) {
    for (const each of document.querySelectorAll(`[data-button="${name}"]`)) {
      each.classList.add("struck");
      setTimeout(() => each.classList.remove("struck"), 250);
    }
    if (name === "repeat") playing.source?.stop();
  }
  pressed = number;
  const words = state.captions.at(-1)?.text ?? "";
  if ($("spoken").textContent !== words) $("spoken").textContent = words;
  speak();
}

// A key's code is the same with Num Lock on or off.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input[type=text], select");
  if (!state || typing || event.ctrlKey || event.altKey || event.metaKey) return;
  const digit = /^(?:Numpad|Digit)(\d)$/.exec(event.code)?.[1];
  const name = state.keys[digit ?? event.key.toLowerCase()];
  if (!name || (!digit && event.key.length > 1)) return;
  event.preventDefault();
  if (!event.repeat) press(name);
});
