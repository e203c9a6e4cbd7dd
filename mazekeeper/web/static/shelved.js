// A game on the shelf, in words.
import { games } from "./game.js";
import { words } from "./words.js";

/** @param {py.Shelved} saved */
export function described({ game, box, players, names, began, winner }) {
  const choices = Object.hasOwn(games, game) ? games[game].choices() : [];
  const kind = choices.find((choice) => choice.box === box) ?? choices.at(0);
  const name = (/** @type {string} */ colour) => names[colour] || (words.teams[colour] ?? words.pawn(colour));
  const date = new Date(began ?? Number.NaN);
  const say = words.shelf;
  return {
    known: Boolean(kind),
    picture: kind?.picture ?? "thing",
    title: kind?.title ?? game,
    players: words.list(players.map(name)),
    date: Number.isNaN(date.getTime()) ? "" : say.date(date),
    outcome: winner === null ? say.unfinished : winner ? say.wonBy(name(winner)) : say.won,
  };
}
