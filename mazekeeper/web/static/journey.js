// The play screen for the games on a map.
import { chartPicture, spaceName } from "./chart.js";
import { button, capital, html, picture, redraw } from "./draw.js";
import { act, state } from "./link.js";
import { answer, cardName, showAnswers } from "./prompts.js";
import { playerName } from "./story.js";

const COUNTED = { carried: "runes in hand", banked: "runes safe", roses: "roses", violins: "violins" };

function belongings(view, colour) {
  const hero = view.heroes?.[colour];
  const item = ({ card, wielded, suits }) => html("li", { class: wielded ? "wielded" : undefined }, cardName(card), wielded ? " (wielded)" : !suits && " (no use)");
  if (hero) {
    return [
      html("span", {}, picture(hero.calling), ` ${capital(hero.calling)}`),
      html("span", {}, picture("rune"), ` ${hero.banked.length} of ${view.needed} safe, ${hero.carried.length} in hand`),
      html("small", {}, `Fights +${hero.fight}, paths +${hero.path}.`, hero.dazed && " Misses a turn."),
      hero.items.length > 0 && html("ul", { class: "cards" }, hero.items.map(item)),
    ];
  }
  return view.cards?.[colour] && [
    html("span", {}, picture("rose"), ` ${view.counts.roses[colour]} of ${view.needed}`, html("span", { class: "unseen" }, " roses")),
    view.counts.violins[colour] > 0 && html("span", {}, picture("violin"), " Violin"),
    view.lead === colour && html("small", {}, "Leads."),
    view.cards[colour].length > 0 && html("ul", { class: "cards" }, view.cards[colour].map(({ card }) => html("li", {}, cardName(card)))),
  ];
}

function mends(view, pawn) {
  const spaces = Object.keys(view.chart.spaces).sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const stock = ([what, counts]) => {
    const change = (by, sign, words) => button(`${words}-${what}-${pawn}`, () => act("stock", { colour: pawn, what, count: counts[pawn] + by }), sign,
      { "aria-label": `${capital(words)} ${COUNTED[what]} for ${pawn}`, disabled: counts[pawn] + by < 0 || (what === "violins" && counts[pawn] + by > 1) });
    return pawn in counts && html("span", { class: "stock" }, change(-1, "−", "fewer"), ` ${capital(COUNTED[what])}: ${counts[pawn]} `, change(1, "+", "more"));
  };
  return [
    html("select", { id: `space-of-${pawn}`, "aria-label": `${capital(pawn)} stands on`, onchange: (event) => act("space", { pawn, space: event.target.value }) },
      spaces.map((name) => html("option", { value: name, selected: name === view.pawns[pawn] }, spaceName(view, name)))),
    view.players.includes(pawn) && button(`turn-${pawn}`, () => act("turn", { colour: pawn }), view.dice ? "Leads" : "Next", { "aria-label": view.dice ? `A new round, led by ${pawn}` : `${capital(pawn)} is next` }),
    html("div", { class: "row stocks" }, Object.entries(view.counts).map(stock)),
  ];
}

export function travellers(view, mending = false) {
  return (mending ? Object.keys(view.pawns) : view.players).map((pawn) =>
    html("div", { class: "key" }, picture(pawn), html("b", {}, playerName(pawn)), mending ? mends(view, pawn) : belongings(view, pawn)));
}

export function showJourney(mending) {
  const { view, objection } = state;
  const foul = objection?.event === "foul" ? objection : null;
  const targets = view.prompt.options.filter(({ verb }) => verb === "go");
  redraw("belief", [view, foul], () => chartPicture(view, { targets, choose: answer, foul }));
  redraw("keys", [view.players, view.pawns, view.counts, view.heroes, view.cards, view.lead, mending, state.choices], () => travellers(view, mending));
  showAnswers("answers");
}
