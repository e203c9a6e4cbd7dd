// New game, on Play and on the shelf. Leaving a game in the middle takes a second button, below the first.
import { $, button, html, inView, redraw } from "../draw.js";
import { act, now, refresh } from "../link.js";
import { answering } from "../taps.js";
import { words } from "../words.js";

/** Where the question stands, and about which game. @type {{ place: string, id: State["id"] } | null} */
let asked = null;

const underWay = (/** @type {State} */ { begun, view }) => begun && view.winner === null;

async function begin() {
  asked = null;
  if ((await act({ do: "new-game" })) && location.hash === "#shelf") location.hash = "set-up";
  refresh();
}

/** @param {string} place the id of the part in which `showLeaving` asks */
export const newGame = (place) =>
  answering(() => {
    if (!underWay(now())) return begin();
    asked = { place, id: now().id };
    refresh();
    $(`${place}-stay`).focus();
  });

/** @param {State} state @param {"" | "book-"} prefix of the screen's ids */
export const afterTheWin = ({ fixed, can_undo, status }, prefix) => [
  !fixed && inView(button(`${prefix}again`, answering(begin), words.play.again, { class: "grand" })),
  button(`${prefix}undo`, () => act({ do: "undo" }), words.play.undo, {
    disabled: status === "paused" || !can_undo,
  }),
];

export function stopAsking() {
  asked = null;
}

/** @param {State} state @param {string} place @param {string} first the id of the button that asks */
export function showLeaving(state, place, first) {
  if (asked?.id !== state.id || !underWay(state)) stopAsking();
  const stay = () => {
    stopAsking();
    refresh();
    $(first).focus();
  };
  const question = () =>
    html(
      "div",
      { class: "asking", role: "group", "aria-labelledby": `${place}-question` },
      html("p", { id: `${place}-question` }, words.leaving.question),
      button(`${place}-stay`, answering(stay), words.leaving.stay),
      button(`${place}-leave`, answering(begin), words.leaving.leave),
    );
  redraw(place, asked?.place === place, () => asked?.place === place && question());
}
