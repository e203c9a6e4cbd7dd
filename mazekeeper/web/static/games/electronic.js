// The game with the magic book.
import { button, html, partlySeen, picture, redraw } from "../draw.js";
import { act, now } from "../link.js";
import { COLOURS } from "../maze/board.js";
import { mazeGame } from "../maze/game.js";
import { named, piece, playerName } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";

const DWELLERS = ["giant", "dragon", "fairy", "unicorn", "gnome", "dungeon"];

const choices = () => [
  { box: "electronic", picture: "wizard", ...words.electronic.ownBox },
  { box: "classic", picture: "dragon", ...words.electronic.classicBox },
  { box: "kit", picture: "scroll", ...words.electronic.kit },
];

/** The gems that each key was last drawn with, so that new ones can fly to it. @type {Record<string, number>} */
const drawn = {};

/** @param {py.ElectronicView} view @param {string} colour */
function key(view, colour) {
  const [gems, slots, live] = [view.gems[colour] ?? 0, view.slots, view === now().view];
  const had = live ? (drawn[colour] ?? gems) : gems;
  if (live) drawn[colour] = gems;
  const gem = (/** @type {number} */ i) =>
    html("span", { class: i < had ? undefined : "flying" }, picture("gem"));
  const filled = Array.from({ length: slots }, (_, i) => (i < gems ? gem(i) : html("i")));
  return [
    html("span", { class: "slots" }, filled),
    html("span", {}, partlySeen(words.electronic.gems(gems, slots))),
  ];
}

/** @param {py.ElectronicView} view @param {string} colour */
function carried({ hands, chests }, colour) {
  const { full, thing } = hands[colour] ?? {};
  const owners = Object.keys(chests).filter((owner) => chests[owner] === colour);
  return [
    full &&
      html("span", {}, picture(thing ?? "thing"), " ", words.electronic.has(thing ? named(thing) : null)),
    owners.map((owner) => html("span", {}, picture("chest"), " ", words.electronic.chestFor(named(owner)))),
  ];
}

/** @param {py.ElectronicView} view */
function wishList({ wishes, chests, favourite }) {
  const say = words.electronic;
  /** @type {(who: string, text: string, what: string) => Child} */
  const item = (who, text, what) => html("li", {}, picture(who), ` ${text} `, picture(what));
  const items = [
    ...Object.entries(wishes).map(([who, what]) => item(who, say.wants(named(who), named(what)), what)),
    ...Object.keys(chests).flatMap((who) => (chests[who] ? [] : item(who, say.waits(named(who)), "chest"))),
    ...(favourite ? [item(favourite, say.favourite(named(favourite)), "gem")] : []),
  ];
  return items.length > 0 && html("ul", { class: "wishes", "aria-label": say.wishes }, items);
}

/** @param {py.ElectronicView} view @returns {MazeParts} */
function parts(view) {
  const { lairs, things, objects, gems } = view;
  const known = { ...things, ...Object.fromEntries(Object.entries(lairs).map(([who, tile]) => [tile, who])) };
  return {
    known,
    drawn: known,
    naming: { question: words.electronic.whatLies, things: objects, dwellers: DWELLERS },
    unseen: [...DWELLERS, ...objects].filter(
      (name) => !(name in lairs || Object.values(things).includes(name)),
    ),
    counted: "gems",
    counts: gems,
    tally: (colour) => key(view, colour),
    carried: (colour) => carried(view, colour),
    wishes: () => wishList(view),
  };
}

/** A blind book asks who has won. On Book, a key tells the wishes. @param {State<py.ElectronicView>} state @param {string} id */
function extras({ view: { winner, wishes }, choices: { names }, status }, id) {
  /** @type {(name: string, face: Child) => Child} */
  const key = (name, face) =>
    button(
      `${id}-${name}`,
      answering(() => act({ do: "press", button: name })),
      face,
      { disabled: status === "paused" },
    );
  const telling = id.startsWith("book") && winner === null && Object.keys(wishes).length > 0;
  redraw(id, [winner, telling, names, status === "paused"], () => {
    if (winner !== "") return telling && key("wishes", [picture("wishes"), words.electronic.whoWants]);
    const crowns = COLOURS.map((colour, i) => key(DWELLERS[i], [piece(colour), playerName(colour)]));
    return html("div", { class: "asking" }, words.electronic.whoWon, crowns);
  });
}

export default { ...mazeGame(choices, parts), extras };
