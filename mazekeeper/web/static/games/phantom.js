// Das Phantom.
import { html, partlySeen, picture } from "../draw.js";
import { mapGame } from "../maps/game.js";
import { cardName } from "../names.js";
import { words } from "../words.js";

const PHANTOM_FACE = 6; // of the white die

/** @param {py.PhantomView} view @param {string} name @param {boolean} watched */
function question(view, name, watched) {
  const { step, dice } = view.prompt;
  if (step === "oldest") return { picture: "wizard", ...words.phantom.oldest };
  if (dice) return step === "white-roll" ? words.phantom.rollWhite(name) : undefined;
  return words.phantom.steps[step]?.(name, view, watched);
}

/** @param {py.PhantomView} view @param {py.Option} option */
function explain({ cards, prompt, idle }, { card }) {
  const held = card && cards[prompt.player ?? ""].find((each) => cardName(each.card) === cardName(card));
  if (!held) return undefined;
  return idle.includes(held.spell)
    ? `${words.phantom.power(held)} ${words.phantom.idle}`
    : words.phantom.power(held);
}

/** @param {py.PhantomView} view @param {string} colour */
function belongings({ cards, counts, needed, lead }, colour) {
  const held = cards[colour].map((card) =>
    html("li", {}, cardName(card.card), " ", html("small", {}, words.phantom.power(card))),
  );
  return [
    html("span", {}, picture("rose"), " ", partlySeen(words.phantom.roses(counts.roses[colour], needed))),
    counts.violins[colour] > 0 && html("span", {}, picture("violin"), " ", words.phantom.violin),
    lead === colour && html("small", {}, words.phantom.leads),
    held.length > 0 && html("ul", { class: "cards" }, held),
  ];
}

/** @type {(view: py.PhantomView) => MapParts} */
const parts = (view) => ({
  question: (name, watched) => question(view, name, watched),
  why: words.phantom.rollBlack,
  explain: (option) => explain(view, option),
  face: (face) =>
    view.prompt.step === "white-roll" && face === PHANTOM_FACE
      ? [picture("phantom"), words.phantom.face]
      : null,
  belongings: (colour) => view.cards[colour] && belongings(view, colour),
  giveTurn: words.phantom.newRound,
  most: { violins: 1 },
  scented: view.scented,
});

export default mapGame(() => [{ picture: "phantom", ...words.phantom.choice }], parts);
