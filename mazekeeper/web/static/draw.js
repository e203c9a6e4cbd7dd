// Building the page. Text always goes in as text, never as markup.

/** @template {Element} Kind @param {string} id @param {new () => Kind} kind */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`#${id} is no ${kind.name}`);
  return found;
}

export const $ = (/** @type {string} */ id) => element(id, HTMLElement);
export const capital = (/** @type {string} */ text) => text[0].toUpperCase() + text.slice(1);

/** @type {(child: Child) => (Node | string)[]} */
function present(child) {
  if (Array.isArray(child)) return child.flatMap(present);
  return child instanceof Node ? [child] : child || child === 0 ? [String(child)] : [];
}

/** @template {Element} Made @param {Made} made @param {Attributes} attributes @param {Child} children */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(made, { [name]: value });
    else if (value !== undefined && (value !== false || name.startsWith("aria-")))
      made.setAttribute(name, String(value));
  }
  made.append(...present(children));
  return made;
}

/** @typedef {HTMLElementTagNameMap} Tags */
/** @type {<Tag extends keyof Tags>(tag: Tag, attributes?: Attributes, ...children: Child[]) => Tags[Tag]} */
export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);
/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const DRAWN =
  `giant dragon fairy unicorn gnome wizard witch hand chest scroll castle repeat hint wishes gem dungeon
  bread harp hat chalice lantern bow ring hourglass quill sword rope boot plate horn
  tent potion troll princess ghost genie bat spider rat beetle owl moth lizard book purse map crown keys skull
  casket emerald candelabrum helmet`.split(/\s+/);
const ON_MAPS = "phantom drawn-phantom rose violin rune mage scout warrior monster door stairs sparkle".split(
  " ",
);
/** @type {Record<string, string[]>} */
const SHEETS = { pictures: DRAWN, maps: ON_MAPS, pawns: "red yellow green blue pink turquoise".split(" ") };

/** On a classic box, its own pictures play the parts. @type {Record<string, string>} */
const CLASSIC = { giant: "troll", fairy: "princess", unicorn: "ghost", gnome: "genie", dungeon: "bat" };
const PIPS = ["4", "08", "048", "0268", "02468", "023568"]; // on a grid of three by three
let box = "";
/** The pictures that the family has named itself, and which so look otherwise. @type {Record<string, string>} */
let renamed = {};

/** @param {string} name of the box that is on the table @param {typeof renamed} own */
export function useBox(name, own) {
  if (JSON.stringify([name, own]) !== JSON.stringify([box, renamed])) forgetDrawn();
  [box, renamed] = [name, own];
}

/** The picture that plays a part. @param {string} part */
export const pictureOf = (part) => (box === "classic" && CLASSIC[part]) || part;

/** Draws with another box's pictures. @template Drawn @param {string} name @param {() => Drawn} draw */
export function withBox(name, draw) {
  const own = box;
  box = name;
  try {
    return draw();
  } finally {
    box = own;
  }
}

/** A picture inside a drawing, centred on x and y. @param {string} part */
export function art(part, x = 50, y = 50, size = 100) {
  const [name, place] = [pictureOf(part), { x: x - size / 2, y: y - size / 2, width: size, height: size }];
  const sheet = !renamed[name] && Object.keys(SHEETS).find((each) => SHEETS[each].includes(name));
  const drawn = svg("use", {
    href: `/static/${sheet ? `${sheet}.svg#${name}` : "pictures.svg#thing"}`,
    ...place,
  });
  return renamed[name]
    ? svg("g", {}, drawn, svg("image", { href: `/picture/${name}.jpg`, ...place }))
    : drawn;
}

/** @param {string} name */
export const picture = (name) =>
  svg("svg", { class: "picture", viewBox: "0 0 100 100", "aria-hidden": true }, art(name));

/** @param {number} face */
export function die(face, black = false) {
  const pips = [...PIPS[face - 1]].map((pip) =>
    svg("circle", { cx: 1 + (+pip % 3), cy: 1 + Math.floor(+pip / 3), r: 0.38 }),
  );
  const look = { class: black ? "die black" : "die", viewBox: "0 0 4 4", "aria-hidden": true };
  return svg("svg", look, svg("rect", { x: 0.1, y: 0.1, width: 3.8, height: 3.8, rx: 0.7 }), pips);
}

/** @type {(id: string, onclick: () => unknown, children: Child, attributes?: Attributes) => HTMLElement} */
export const button = (id, onclick, children, attributes = {}) =>
  html("button", { id, onclick, ...attributes }, children);

/** `options` are pairs of a value and its words. @param {string} id @param {string[][]} options
 * @param {string | null | undefined} chosen @param {(value: string) => unknown} choose */
export function select(id, options, chosen, choose, attributes = {}) {
  const list = options.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
  return html(
    "select",
    { id, onchange: () => choose(element(id, HTMLSelectElement).value), ...attributes },
    list,
  );
}

/** Words, and their ending that only a screen reader needs. @param {string[]} text */
export const partlySeen = ([seen, unseen]) => [seen, html("span", { class: "unseen" }, unseen)];

let shown = new WeakMap();

/** So that every part is drawn again, as in another language. */
export function forgetDrawn() {
  shown = new WeakMap();
}

/** Scrolls only as far as it takes, once the page has been drawn. @template {Element} Made @param {Made} made */
export function inView(made) {
  requestAnimationFrame(() => made.scrollIntoView({ block: "nearest" }));
  return made;
}

/** Redraw a part of the page only if what it depends on has changed, and keep the focus where it was.
 * @param {string} id @param {unknown} facts @param {() => Child} make */
export function redraw(id, facts, make) {
  const part = $(id);
  const key = JSON.stringify(facts);
  if (shown.get(part) === key) return;
  shown.set(part, key);
  const focus = part.contains(document.activeElement) && document.activeElement?.id;
  part.replaceChildren(...present(make()));
  if (focus) document.getElementById(focus)?.focus();
}
