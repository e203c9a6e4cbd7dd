// The code that a phone scans, and what to try if none arrives.
import { html, inView, redraw, select } from "../draw.js";
import { act, now } from "../link.js";
import { words } from "../words.js";

const PATIENCE = 30000; // milliseconds
/** The help has been opened, so it stays open when the code changes. */
let helping = false;

/** Words between stars are bold. @param {string} text */
const item = (text) =>
  html(
    "li",
    {},
    text.split("*").map((part, i) => (i % 2 ? html("b", {}, part) : part)),
  );

/** @param {py.Phones} phones @param {string} id */
function help({ address, addresses, book }, id) {
  const say = words.phone.help;
  const options = addresses.map(({ ip, adapter }) => [ip, say.address(ip, adapter)]);
  const list = select(`${id}-address`, options, address, (to) => act({ do: "invite-phones", address: to }));
  const details = html(
    "details",
    { open: helping },
    html("summary", {}, say.title),
    html("ul", {}, [...say.network, say.firewall(now().system, new URL(book.url).port)].map(item)),
    options.length > 1 && html("label", { class: "row" }, say.otherAddress, list),
  );
  details.ontoggle = () => {
    helping = details.open;
  };
  setTimeout(() => {
    if (details.isConnected && !now().phone_here) details.open = true;
  }, PATIENCE);
  return details;
}

/** @param {State} state @param {"book" | "camera" | "photos"} part @param {boolean} wanted */
export function showCode({ phones, phone_here }, part, wanted) {
  const id = `${part}-code`;
  redraw(id, wanted && [phones, phone_here], () => {
    if (!wanted || !phones) return null;
    const { alt, last } = words.phone[part];
    const code = html(
      "div",
      { class: "code" },
      html("img", { src: phones[part === "photos" ? "book" : part].code, alt }),
      html("ol", {}, [...words.phone.steps, last].map(item)),
      phone_here && html("p", { class: "good" }, words.phone.here),
      help(phones, id),
    );
    return inView(code);
  });
}
