// The check-up: what works, and how to mend what does not.
import { $, capital, element, html, redraw } from "../draw.js";
import { load, refresh } from "../link.js";
import { words } from "../words.js";

/** Empty while the checks run, and null until they are asked for. @type {Loaded<py.Checked[]> | null} */
let result = null;

async function check() {
  result = {};
  queueMicrotask(refresh);
  result = await load("/checkup", {}, "POST");
  refresh();
}

/** @param {py.Checked} finding */
function row({ check, ok, found, mend }) {
  const title = words.checkUp.title(words.checkUp.checks[check] ?? capital(check), ok);
  return html(
    "li",
    { class: ok ? undefined : "notice" },
    html("b", { class: ok ? "good" : undefined }, title),
    found && html("p", {}, words.told(found, "")),
    mend && html("p", {}, html("b", {}, words.checkUp.mend), words.told(mend)),
  );
}

export function showCheckUp() {
  if (!result) check();
  const { value: findings, fault } = result ?? {};
  const amiss = findings?.filter(({ ok }) => !ok) ?? [];
  const summary = findings ? words.checkUp.summary(amiss.length) : (fault ?? words.checkUp.running);
  element("check-again", HTMLButtonElement).disabled = !findings && !fault;
  redraw("verdict", summary, () => html("p", {}, summary));
  redraw("findings", findings ?? [], () => [...amiss, ...(findings?.filter(({ ok }) => ok) ?? [])].map(row));
}

export function startCheckUp() {
  $("check-again").onclick = check;
  addEventListener("hashchange", () => {
    if (result?.value || result?.fault) result = null;
  });
}
