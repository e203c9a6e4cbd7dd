// The rules of the game at hand, and its kit.
import { $, html, redraw } from "../draw.js";
import { gameOf } from "../game.js";
import { address, load, refresh } from "../link.js";
import { words } from "../words.js";

/** @type {Loaded<string[][]>} */
let rules = {};
let fetchedFor = "";

async function fetchRules(/** @type {string} */ occasion) {
  [fetchedFor, rules] = [occasion, {}];
  const answer = await load("/rules");
  if (fetchedFor === occasion) rules = answer;
  refresh();
}

/** @param {State} state */
export function showRules({ id, view, box, choices }) {
  const occasion = JSON.stringify([id, choices.language]);
  if (occasion !== fetchedFor) fetchRules(occasion);
  const kinds = gameOf(view).choices();
  const { title } = kinds.find((kind) => kind.box === box) ?? kinds[0];
  $("kit").hidden = !rules.value?.length;
  for (const paper of ["a4", "letter"]) $(`kit-${paper}`).setAttribute("href", address(`/kit-${paper}.pdf`));
  redraw("rule-book", [title, rules], () => [
    html("h2", {}, title),
    rules.value?.map(([heading, text]) => [html("h3", {}, heading), html("p", {}, text)]) ??
      html("p", {}, rules.fault ?? words.rules.loading),
  ]);
}

export function startRules() {
  addEventListener("hashchange", () => {
    if (rules.fault) fetchedFor = "";
  });
}
