// The line to the game: its state comes in as server-sent events, and requests go out as posts.
import { $, redraw } from "./draw.js";
import { followNews } from "./news.js";
import { fingerLifted } from "./taps.js";
import { words } from "./words.js";

const A_WHILE = 15000; // longer than a restart takes
export const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @type {State | undefined} */
export let latest;
export let online = false;
/** Why there is no line, if there is none. @type {"briefly" | "long" | "refused" | "ended" | null} */
export let outage = null;
let lostAt = 0;
/** @type {{ prepare(state: State): Promise<void>, show(state: State): void }} */
let page;
let [token, toastTimer] = ["", 0];
let arrivals = Promise.resolve();

/** The newest state, for whatever cannot happen before there is one. */
export function now() {
  if (!latest) throw new Error("no state has arrived yet");
  return latest;
}

export const refresh = () => latest && page.show(latest);

export const onPhone = () => location.protocol === "https:";
/** The game has ended, or no longer knows this page. */
export const dismissed = () => outage === "ended" || outage === "refused";

export function address(/** @type {string} */ path, query = {}) {
  token ||= new URLSearchParams(location.search).get("token") ?? "";
  const search = new URLSearchParams(token ? { ...query, token } : query).toString();
  return search ? `${path}?${search}` : path;
}

/** @param {import("./news.js").Item} item */
function hear({ kind, data }) {
  const before = outage;
  online = kind === "state" || kind === "alive";
  if (!before) lostAt = Date.now();
  if (kind === "refused" || kind === "ended") outage = kind;
  else if (online) outage = null;
  else if (!dismissed()) outage = Date.now() - lostAt > A_WHILE ? "long" : "briefly";
  if (online && before) dispatchEvent(new Event("reconnected"));
  if (online) dispatchEvent(new Event("heard"));
  // In their order.
  if (data) arrivals = arrivals.then(() => receive(JSON.parse(data))).catch(console.error);
  else if (outage !== before) refresh();
  showOutage();
}

function showOutage() {
  const text = outage && words.offline[onPhone() ? "phone" : "computer"][outage];
  $("offline").hidden = !outage || outage === "ended";
  $("ended").hidden = outage !== "ended";
  document.body.toggleAttribute("data-ended", outage === "ended");
  redraw(outage === "ended" ? "ended-why" : "offline", text, () => text);
}

async function keep(/** @type {py.Phones | null} */ phones) {
  if (!phones || phones.token === token) return;
  token = phones.token;
  await fetch(address("/state")).catch(() => {}); // which sets the cookie, so that a reload works
}

async function receive(/** @type {State} */ state) {
  await keep(state.phones);
  await page.prepare(state);
  await fingerLifted();
  if (state.live && !latest?.live) hideToast(); // whatever was wrong with a camera is over
  latest = state;
  refresh();
}

/** Each state is shown once `prepare` is done with it. @param {typeof page} listener */
export function connect(listener) {
  page = listener;
  followNews(address, hear);
}

export const hideToast = () => $("toast").toggleAttribute("hidden", true);

export function toast(/** @type {string} */ text) {
  Object.assign($("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hideToast, 6000);
}

/** The answer, or null once the reason has been shown. @param {string} path @param {BodyInit} body */
export async function post(path, body) {
  try {
    const response = await fetch(address(path), { method: "POST", body });
    if (response.ok) return await response.json();
    toast(words.told(await response.text()));
  } catch {
    toast(words.notReached);
  }
  return null;
}

/** @type {(message: Unversioned<py.Message>) => Promise<object | null>} */
export const act = (message) => post("/act", JSON.stringify({ version: now().version, ...message }));

export const invitePhones = async () => Boolean(await act({ do: "invite-phones" }));

/** A response, or null if there is nothing to be had just now. @param {string} path */
export async function get(path, query = {}) {
  const response = online ? await fetch(address(path, query)).catch(() => null) : null;
  return response?.status === 200 ? response : null;
}

/** Some JSON, or the reason why there is none. @template Value @param {string} path
 * @returns {Promise<Loaded<Value>>} */
export async function load(path, query = {}, method = "GET", /** @type {BodyInit | null} */ body = null) {
  try {
    const response = await fetch(address(path, query), { method, body });
    return response.ok ? { value: await response.json() } : { fault: words.told(await response.text()) };
  } catch {
    return { fault: words.notReached };
  }
}

/** Keep an image fresh while it is on the page and can be seen, one request at a time.
 * @param {HTMLImageElement} image @param {string} path @param {() => void} [onChange] */
export async function keepFresh(image, path, query = {}, onChange) {
  await pause(0);
  while (image.isConnected) {
    if (!document.hidden && !image.hidden && !image.closest("section")?.hidden) {
      const blob = await (await get(path, query))?.blob().catch(() => null);
      const old = image.src;
      if (blob) image.src = URL.createObjectURL(blob);
      else image.removeAttribute("src");
      if (blob) await image.decode().catch(() => {});
      URL.revokeObjectURL(old);
      if (Boolean(old) !== Boolean(blob)) onChange?.();
    }
    await pause(160);
  }
}
