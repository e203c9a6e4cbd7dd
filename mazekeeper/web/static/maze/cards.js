// The cards that the book has dealt. A phone shows its owner's, and the computer any, while a finger holds it.
import { button, html, picture, redraw } from "../draw.js";
import { onPhone, post, refresh } from "../link.js";
import { piece, playerName, shortName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";

/** The phone's own card, and the state that it was fetched for. @type {{ card?: string | null, version?: string }} */
let mine = {};
let held = "";

/** The card, or undefined once the reason has been shown. @param {string} colour
 * @returns {Promise<string | null | undefined>} */
async function peek(colour) {
  localStorage.phone ??= crypto.randomUUID();
  return (await post("/card", JSON.stringify({ colour, phone: localStorage.phone })))?.card;
}

const face = (/** @type {string | null | undefined} */ card) =>
  card !== undefined &&
  html(
    "p",
    { class: "card", role: "status" },
    picture(card ?? "castle"),
    card ? shortName(card) : words.cards.none,
  );

/** @param {string} colour @param {string} version */
async function fetchMine(colour, version) {
  mine = { ...mine, version };
  const card = await peek(colour);
  if (mine.version !== version) return;
  mine = { card, version };
  if (card === undefined) localStorage.removeItem("seat");
  else localStorage.seat = colour;
  refresh();
}

/** @param {string} id @param {string[]} players @param {string} version */
function onItsPhone(id, players, version) {
  const seat = players.includes(localStorage.seat) && localStorage.seat;
  if (seat && mine.version !== version) fetchMine(seat, version);
  redraw(id, [players.map(playerName), seat, mine.card], () => {
    const take = (/** @type {string} */ colour) =>
      button(
        `${id}-${colour}`,
        answering(() => fetchMine(colour, version)),
        [piece(colour), playerName(colour)],
      );
    if (seat) return html("div", { class: "asking" }, words.cards.of(playerName(seat)), face(mine.card));
    return html("div", { class: "asking" }, words.cards.whose, players.map(take));
  });
}

/** @param {string} id @param {string} colour */
function holder(id, colour) {
  /** @type {(card?: string | null) => void} */
  const show = (card) => redraw(`${id}-face`, [card, card === undefined], () => face(card));
  const hold = async () => {
    if (held === colour) return;
    held = colour;
    const card = await peek(colour);
    if (held === colour) show(card);
  };
  const release = () => {
    held = "";
    show();
  };
  return html(
    "button",
    {
      id: `${id}-${colour}`,
      class: "holder",
      onpointerdown: hold,
      onkeydown: ({ key }) => ![" ", "Enter"].includes(key) || hold(),
      oncontextmenu: () => false,
      ...Object.fromEntries(
        ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"].map((end) => [`on${end}`, release]),
      ),
    },
    piece(colour),
    playerName(colour),
  );
}

/** @param {State<py.ClassicView>} state @param {string} id of the part to draw in */
export function showCards({ view, choices, version }, id) {
  const dealt = view.book_deals && view.winner === null ? (view.board?.players ?? []) : [];
  const players = dealt.filter((colour) => !choices.rivals?.[colour]);
  if (players.length === 0) return redraw(id, null, () => null);
  if (onPhone()) return onItsPhone(id, players, version);
  redraw(id, players.map(playerName), () =>
    html(
      "div",
      { class: "asking peeking" },
      words.cards.hold,
      players.map((colour) => holder(id, colour)),
      html("div", { id: `${id}-face` }),
    ),
  );
}
