// The line to the game: its state comes in as server-sent events, and requests go out as posts.
import { $ } from "./draw.js";

const SILENCE = 6000; // the server speaks at least every two seconds
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export let state = null;
export let online = false;
let token = new URLSearchParams(location.search).get("token");
let source, watchdog, toastTimer;
let changed = () => {};
let speaker = false;

export function address(path, query = {}) {
  const search = new URLSearchParams(token ? { ...query, token } : query).toString();
  return search ? `${path}?${search}` : path;
}

function setOnline(now) {
  online = now;
  $("offline").hidden = now;
  clearTimeout(watchdog);
  watchdog = setTimeout(() => { setOnline(false); connect(); }, now ? SILENCE : 1500);
}

async function keep(newToken) {
  if (!newToken || newToken === token) return;
  token = newToken;
  await fetch(address("/state")); // which sets the cookie, so that a reload works
}

export function connect(onChange = changed, asSpeaker = speaker) {
  [changed, speaker] = [onChange, asSpeaker];
  source?.close();
  source = new EventSource(address("/news", speaker ? { speaker: 1 } : {}));
  source.onmessage = async ({ data }) => {
    state = JSON.parse(data);
    setOnline(true);
    await keep(state.phones?.token);
    changed();
  };
  source.addEventListener("alive", () => setOnline(true));
  source.onerror = () => { source.close(); setOnline(false); };
}

export function toast(text) {
  $("toast").textContent = text;
  $("toast").hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { $("toast").hidden = true; }, 6000);
}

/** The answer, or null once the reason has been shown. */
export async function post(path, body) {
  try {
    const response = await fetch(address(path), { method: "POST", body });
    if (response.ok) return response.status === 204 ? {} : await response.json();
    toast(await response.text());
  } catch {
    toast("That did not reach the game. Please try again.");
  }
  return null;
}

export const act = (what, details = {}) => post("/act", JSON.stringify({ do: what, version: state.version, ...details }));

export async function invitePhones() {
  const phones = await act("invite-phones");
  await keep(phones?.token);
  return phones;
}

/** A response, or null if there is nothing to be had just now. */
export async function get(path, query) {
  const response = online ? await fetch(address(path, query)).catch(() => null) : null;
  return response?.status === 200 ? response : null;
}

/** Keep an image fresh while it is on the page and can be seen, one request at a time. */
export async function keepFresh(image, path, query, onChange = () => {}) {
  await pause(0);
  while (image.isConnected) {
    if (!document.hidden && !image.hidden && !image.closest("section").hidden) {
      const blob = await (await get(path, query))?.blob().catch(() => null);
      const old = image.src;
      if (blob) image.src = URL.createObjectURL(blob);
      else image.removeAttribute("src");
      if (blob) await image.decode().catch(() => {});
      URL.revokeObjectURL(old);
      if (Boolean(old) !== Boolean(blob)) onChange();
    }
    await pause(120);
  }
}
