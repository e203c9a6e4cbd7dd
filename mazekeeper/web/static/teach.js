// Teaching the box: the page asks for each picture that it has not seen, and one tap answers.
import { button, html, redraw } from "./draw.js";
import { state } from "./link.js";
import { called } from "./story.js";

export const LAIRS = ["giant", "dragon", "fairy", "unicorn", "gnome", "dungeon"];
let skipped = null; // a set of names, while the page is asking

function unseen({ lairs, things, objects, pictures, all_pictures: all }) {
  const named = lairs ? [...Object.keys(lairs), ...Object.values(things)] : Object.values(pictures);
  return (lairs ? [...LAIRS, ...objects] : all).filter((name) => !named.includes(name));
}

/** The name that the next tap on a tile gives it, if any. */
export const askedFor = () => skipped && unseen(state.view).find((name) => !skipped.has(name));

export function showTeaching(mending) {
  const left = mending && state.view.tiles ? unseen(state.view).length : 0;
  if (!left || !askedFor()) skipped = null;
  const asked = askedFor();
  const change = (to) => () => { skipped = to(); showTeaching(mending); };
  redraw("teaching", [left, asked, state.names], () => asked
    ? html("div", { class: "asking" },
      html("p", { role: "status" }, `Tap the tile with ${called(asked)}.`),
      button("teach-skip", change(() => skipped.add(asked)), "It is not on the board"),
      button("teach-stop", change(() => null), "Enough for now"))
    : left > 0 && button("teach", change(() => new Set()), `Teach me the pictures (${left} not seen)`));
}
