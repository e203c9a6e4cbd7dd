// What the program has to tell the family, who may have no terminal to read it in.
import { button, html, redraw } from "../draw.js";
import { refresh } from "../link.js";
import { answering } from "../taps.js";
import { words } from "../words.js";

/** @type {Set<string>} */
const read = new Set();

/** @param {string} text @param {number} i */
function notice(text, i) {
  const dismiss = answering(() => {
    read.add(text);
    refresh();
  });
  const parts = [html("p", {}, words.told(text)), button(`dismiss-${i}`, dismiss, words.dismiss)];
  return html("div", { class: "banner" }, parts);
}

/** @param {State} state */
export function showNotices({ notices }) {
  const unread = notices.filter((text) => !read.has(text));
  redraw("notices", unread, () => unread.map(notice));
}
