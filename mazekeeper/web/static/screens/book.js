// The magic book's screen, and on every screen its presses and its words.
import { button, html, picture, redraw } from "../draw.js";
import { gameOf } from "../game.js";
import { shortName } from "../names.js";
import { canSpeak, hush, isSpeaker, speak, toggleSpeaker } from "../speaker.js";
import { words } from "../words.js";
import { afterTheWin } from "./new-game.js";
import { hintButton, press, showButtons, showStory } from "./story.js";

/** @type {number | null} */
let pressed = null;

/** @param {State} state */
export function showBook(state) {
  const game = gameOf(state.view);
  const [won, ready] = [state.view.winner !== null, game.ready(state.view)];
  const disabled = state.status === "paused";
  showStory(state, "book-");
  showButtons(state, "big-book");
  const facts = [isSpeaker(), !game.answers, disabled, won, ready, game.advises(state.view), state.can_undo];
  redraw("book-tools", facts, () => [
    won && afterTheWin(state, "book-"),
    game.answers &&
      !won &&
      button("say-again", () => press("repeat"), [picture("repeat"), shortName("repeat")], { disabled }),
    ready && !won && hintButton(state, "hint"),
    button("speaker", toggleSpeaker, words.book.speakHere, { "aria-pressed": isSpeaker() }),
  ]);
  const stopped = isSpeaker() && !canSpeak();
  redraw("book-sound", stopped, () => stopped && html("p", { class: "quiet" }, words.book.soundStopped));
}

/** On every screen: show each press, wherever it was made, and speak if asked to. @param {State} state */
export function followBook(state) {
  const { number, button: name } = state.press;
  if (pressed !== null && number !== pressed) {
    for (const each of document.querySelectorAll(`[data-button="${name}"]`)) {
      each.classList.add("struck");
      setTimeout(() => each.classList.remove("struck"), 250);
    }
    if (name === "repeat") hush();
  }
  pressed = number;
  const text = state.saying[0]?.text ?? "";
  redraw("spoken", text, () => text);
  speak(state);
}
