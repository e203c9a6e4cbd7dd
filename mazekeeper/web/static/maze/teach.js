// Teaching the box: the page asks for each picture that it has not seen, and one tap answers.
import { button, html, pictureOf, redraw } from "../draw.js";
import { act, now, refresh } from "../link.js";
import { named } from "../names.js";
import { answering } from "../taps.js";
import { words } from "../words.js";

/** While the page is asking. @type {string[] | null} */
let skipped = null;

/** @type {(names: typeof skipped) => () => void} */
const skip = (names) =>
  answering(() => {
    skipped = names;
    refresh();
  });

/** A field for the family's own name for whatever plays this part. @param {string} id @param {string} part */
export function renaming(id, part) {
  const [picture, input] = [
    pictureOf(part),
    html("input", { id, type: "text", maxlength: 24, autocomplete: "off" }),
  ];
  input.value = now().renamed[picture] ?? "";
  input.onchange = () => act({ do: "name-picture", picture, name: input.value });
  return !now().fixed && html("label", { class: "row" }, words.teach.ownName, input);
}

/** Returns the name that the next tap on a tile gives it, if any. @param {string[]} unseen */
export function showTeaching(unseen) {
  const asked = unseen.find((name) => skipped && !skipped.includes(name));
  if (!asked) skipped = null;
  redraw("teaching", [unseen, skipped, now().names], () => {
    if (!asked) return unseen.length > 0 && button("teach", skip([]), words.teach.begin(unseen.length));
    return html(
      "div",
      { class: "asking" },
      html("p", { role: "status" }, words.maze.tapTile(named(asked))),
      html("small", {}, words.teach.anyPicture),
      renaming("teach-name", asked),
      button("teach-skip", skip([...(skipped ?? []), asked]), words.teach.skip),
      button("teach-stop", skip(null), words.teach.stop),
    );
  });
  return asked;
}
