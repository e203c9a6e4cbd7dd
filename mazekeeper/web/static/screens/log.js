// What has happened in the last turns, with its dice.
import { die, html } from "../draw.js";
import { gameOf } from "../game.js";
import { cardName, named, piece, playerName } from "../names.js";
import { words } from "../words.js";

/** An event's fields, with the names and the sum put into words. @param {py.Event} news @param {py.View} view */
function factsOf(news, view) {
  const raw = /** @type {Record<string, any> & { dice?: number[] }} */ (/** @type {unknown} */ (news));
  const player = (/** @type {string | null} */ colour) => (colour ? playerName(colour) : words.log.somebody);
  const [dice, bonus] = [raw.dice ?? [], raw.bonus ?? 0];
  const total = dice.reduce((sum, face) => sum + face, bonus);
  const terms = dice.join(" + ") + (bonus ? ` ${bonus > 0 ? "+" : "−"} ${Math.abs(bonus)}` : "");
  const facts = {
    ...raw,
    player: player(raw.player),
    rival: player(raw.rival ?? raw.other),
    card: raw.card && cardName(raw.card),
    to: raw.to && gameOf(view).place(view, raw.to),
    ...Object.fromEntries(
      ["dweller", "owner", "object", "by"].map((key) => [key, raw[key] && named(raw[key])]),
    ),
    sum: `${terms} = ${total}`,
  };
  return { facts: /** @type {Facts} */ (facts), dice, picture: raw.player ?? raw.dweller ?? raw.by };
}

/** @param {py.Logged[]} log @param {py.View} view */
export function logged(log, view, most = log.length) {
  const lines = log.flatMap(({ news }) => {
    const say = Object.hasOwn(words.log.events, news.event) && words.log.events[news.event];
    if (!say) return [];
    const { facts, dice, picture } = factsOf(news, view);
    const faces = dice.map((face) => die(face, news.event === "black-roll"));
    return html("li", {}, piece(picture ?? "sparkle"), html("span", {}, faces, " ", say(facts)));
  });
  return lines.length > 0 && html("ol", { class: "log", "aria-label": words.log.label }, lines.slice(-most));
}
