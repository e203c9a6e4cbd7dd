// The play screen.
import { $, button, element, picture, redraw } from "../draw.js";
import { gameOf } from "../game.js";
import { act, keepFresh, refresh } from "../link.js";
import { words } from "../words.js";
import { afterTheWin, newGame, showLeaving } from "./new-game.js";
import { hintButton, showButtons, showStory } from "./story.js";

/** The switches that are on. @type {Set<string>} */
const on = new Set();
let drawnBy = "";
/** The game that they are on for. @type {State["id"]} */
let onFor = null;

/** @param {State} state */
function tools(state) {
  const { view, status, fixed, can_undo } = state;
  const game = gameOf(view);
  const paused = status === "paused";
  const [ready, disabled] = [game.ready(view), paused];
  const undo = button("undo", () => act({ do: "undo" }), words.play.undo, { disabled: paused || !can_undo });
  if (view.winner !== null) return afterTheWin(state, "");
  const flip = (/** @type {string} */ id) => {
    if (!on.delete(id)) on.add(id);
    refresh();
  };
  return [
    ready && hintButton(state, "ask-hint"),
    Object.entries(ready ? game.switches() : {}).map(([id, text]) =>
      button(id, () => flip(id), text, { "aria-pressed": on.has(id), disabled }),
    ),
    button("pause", () => act({ do: "pause" }), words.play.pause, { "aria-pressed": paused }),
    undo,
    !fixed && button("new-game", newGame("leaving"), words.html.newGame),
  ];
}

/** @param {State} state */
export function showPlay(state) {
  const { view } = state;
  const game = gameOf(view);
  const blind = !game.hasBoard(state);
  $("board").hidden = $("small-book").hidden = blind;
  $("blind-book").hidden = !blind;
  $("flat").hidden = !game.flat;
  if (drawnBy !== view.game || state.status === "paused") element("sheet", HTMLDialogElement).close();
  if (drawnBy !== view.game) {
    for (const { id } of document.querySelectorAll("[data-game]")) redraw(id, null, () => null);
  }
  if (onFor !== state.id || view.winner !== null) on.clear();
  [drawnBy, onFor] = [view.game, state.id];
  game.play(state, on);
  showStory(state, "");
  const facts = [
    [...on],
    state.status === "paused",
    state.can_undo,
    view.game,
    view.winner,
    game.ready(view),
    game.advises(view),
  ];
  redraw("tools", facts, () => tools(state));
  showLeaving(state, "leaving", "new-game");
  const finale = blind && view.winner !== null && !state.menu;
  redraw("finale", finale, () => finale && picture("wizard"));
  showButtons(state, blind ? "blind-book" : "small-book");
}

export const startPlay = () => keepFresh(element("flat", HTMLImageElement), "/flat.jpg", {}, refresh);
