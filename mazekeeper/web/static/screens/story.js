// What both Play and Book show: whose turn it is, the captions, what is amiss, and the book's buttons.
import { $, button, html, inView, picture, redraw } from "../draw.js";
import { BUTTONS, gameOf } from "../game.js";
import { act } from "../link.js";
import { piece, shortName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";
import { logged } from "./log.js";
import { showTurnPhoto } from "./photo.js";

const [FEW, MANY] = [5, 8]; // lines of the log; beside the maze, the keys and wishes need the room

export function press(/** @type {string} */ name) {
  navigator.vibrate?.(20);
  act({ do: "press", button: name });
}

/** @param {State} state @param {string} id */
export const hintButton = ({ view, status }, id) =>
  button(id, () => act({ do: "hint" }), [picture("hint"), words.play.hint], {
    disabled: status === "paused" || !gameOf(view).advises(view),
  });

/** What a button does in the book's menu, while that is open. @param {State} state @param {number} i */
function menuEntry({ menu, confirming, planning, ways, adventure }, i) {
  if (confirming) return BUTTONS[i] === "castle" ? words.book.yes[confirming] : words.book.no;
  if (planning) return i === 3 && adventure ? words.ways.adventure : words.book.ways[i];
  if (BUTTONS[i] === "castle" && menu && ways) return words.html.ways;
  return menu ? words.book.menu[i] : null;
}

/** @param {State} state @param {string} id */
export function showButtons(state, id) {
  const { view, names, menu, confirming } = state;
  const game = gameOf(view);
  const own = game.answers || view.winner !== null ? [] : game.buttons;
  const offered = menu || confirming ? BUTTONS : own;
  /** @type {(name: string, i: number) => Child} */
  const key = (name, i) => {
    const [entry, tap] = [menuEntry(state, i), () => press(name)];
    const face = [
      html("kbd", { "aria-hidden": true }, (i + 1) % 10),
      picture(name),
      entry ?? shortName(name),
    ];
    return button(`${id}-${name}`, entry ? answering(tap) : tap, face, { "data-button": name });
  };
  $(id).classList.toggle("few", offered.length < BUTTONS.length);
  redraw(id, [names, menu, confirming, state.planning, offered], () =>
    BUTTONS.map((name, i) => offered.includes(name) && key(name, i)),
  );
}

/** @typedef {{ text?: string | null, offer?: string | false | null, request: "pause" | "overrule" }} Notice */
/** @param {State} state @returns {Notice | null} */
function noticeIn({ status, objection, refusal, advice, view, faults, camera }) {
  if (status === "paused") return { text: words.notice.paused, offer: words.notice.goOn, request: "pause" };
  if (view.winner !== null) return null;
  const { answers } = gameOf(view);
  const lost =
    camera && (faults.camera || faults.vision) ? words.notice.lost(camera, Boolean(answers)) : null;
  return {
    text: (objection ?? refusal)?.text ?? lost ?? advice?.text ?? (faults.disk && words.told(faults.disk)),
    offer: objection ? words.notice.boardIsRight : refusal && !answers && words.notice.bookIsWrong,
    request: "overrule",
  };
}

/** @param {State} state @param {string} id */
function showNotice(state, id) {
  const notice = noticeIn(state);
  redraw(id, notice, () => {
    if (typeof notice?.text !== "string") return null;
    const { text, offer, request } = notice;
    const take = answering(() => act({ do: request }));
    const box = html(
      "div",
      { class: "notice" },
      html("p", {}, text),
      offer && button(`${id}-${request}`, take, offer),
    );
    return offer ? inView(box) : box;
  });
}

/** @param {State} state @param {string} id */
function showRewind({ can_rewind }, id) {
  const rewind = answering(() => act({ do: "rewind" }));
  const face = [picture("scroll"), words.play.rewind];
  redraw(id, [can_rewind], () => can_rewind && button(`${id}-button`, rewind, face));
}

/** @param {State} state @param {"" | "book-"} prefix of the screen's ids */
export function showStory(state, prefix) {
  const game = gameOf(state.view);
  const headline = game.headline(state);
  redraw(`${prefix}whose`, [headline, state.portraits], () => {
    const text = html("p", {}, headline.title, " ", html("small", {}, headline.more));
    return html("div", { class: "whose" }, piece(headline.picture), text);
  });
  const lines = state.saying.filter(
    ({ text }) => ![state.objection?.text, state.refusal?.text].includes(text),
  );
  redraw(`${prefix}caption`, lines, () => {
    const said = lines.map(({ speaker, text }, i) => {
      const name = speaker !== lines[i - 1]?.speaker && html("b", {}, words.book.speaker(shortName(speaker)));
      return html("p", {}, name, text);
    });
    return [picture(lines[0]?.speaker ?? "wizard"), html("div", {}, said)];
  });
  redraw(`${prefix}log`, [state.log, state.choices.names, state.portraits], () =>
    logged(state.log, state.view, prefix || !game.flat ? MANY : FEW),
  );
  game.extras(state, `${prefix}extras`);
  showTurnPhoto(state, `${prefix}turn-photo`);
  showNotice(state, `${prefix}notice`);
  showRewind(state, `${prefix}rewinding`);
  const answers = `${prefix}answers`;
  redraw(answers, [state.view, state.choices, state.suggestion], () => game.answers?.(state, answers));
}
