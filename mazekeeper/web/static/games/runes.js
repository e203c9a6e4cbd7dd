// The rune labyrinth.
import { html, picture } from "../draw.js";
import { spaceName } from "../maps/chart.js";
import { mapGame } from "../maps/game.js";
import { cardName, playerName } from "../names.js";
import { words } from "../words.js";

/** What the coming throw must beat. @param {py.RunesView} view */
function why({ prompt, heroes, rules, boost, monster, duel }) {
  const [say, hero] = [words.runes.why, heroes[prompt.player ?? ""]];
  if (duel) return say.duel(playerName(duel.rival), duel.bonus, duel.to_beat);
  if (!hero || prompt.step === "first-roll") return say.first;
  return monster
    ? say.fight(monster.level, hero.fight + boost)
    : say.path(rules.path_above, hero.path + boost);
}

/** @param {py.RunesView} view @param {string} name @param {boolean} watched */
function question(view, name, watched) {
  const { prompt, next, heading, monster } = view;
  const say = words.runes;
  if (prompt.dice) return undefined;
  if (prompt.step === "gnome" && next && heading)
    return say.gnome(name, playerName(next), spaceName(view, heading));
  if (prompt.step === "fight" && monster) return say.fight(name, cardName(monster.card), why(view));
  return prompt.step === "path" ? say.path(name, why(view)) : say.steps[prompt.step]?.(name, watched);
}

const described = (/** @type {py.HeldItem} */ item) => `${words.runes.power(item)} ${words.runes.held(item)}`;

/** @param {py.RunesView} view @param {py.Option} option */
function explain({ prompt, heroes, rules }, { verb, subject, card }) {
  if (verb === "calling") return words.runes.callings[subject](rules);
  const alike = card
    ? heroes[prompt.player ?? ""].items.filter((item) => cardName(item.card) === cardName(card))
    : [];
  const item = alike.find(({ wielded }) => wielded === (verb === "stow")) ?? alike.at(0);
  return item && described(item);
}

/** @param {py.HeroView} hero @param {number} needed */
function belongings(hero, needed) {
  const items = hero.items.map((item) =>
    html(
      "li",
      { class: item.wielded ? "wielded" : undefined },
      cardName(item.card),
      " ",
      html("small", {}, described(item)),
    ),
  );
  return [
    html("span", {}, picture(hero.calling), " ", words.runes.calling(hero.calling)),
    html(
      "span",
      {},
      picture("rune"),
      " ",
      words.runes.runes(hero.banked.length, needed, hero.carried.length),
    ),
    html("small", {}, words.runes.strength(hero)),
    items.length > 0 && html("ul", { class: "cards" }, items),
  ];
}

/** @type {(view: py.RunesView) => MapParts} */
const parts = (view) => ({
  question: (name, watched) => question(view, name, watched),
  why: why(view),
  explain: (option) => explain(view, option),
  belongings: (colour) => view.heroes[colour] && belongings(view.heroes[colour], view.needed),
  giveTurn: words.mend.next,
});

export default mapGame(() => [{ picture: "rune", ...words.runes.choice }], parts);
