// The computer's sound: its voices as they are fetched, and its loudspeaker.
import { $, button, element, html, redraw, select } from "../draw.js";
import { act, load, refresh } from "../link.js";
import { words } from "../words.js";

/** @type {Loaded<string[]>} */
let speakers = {};

/** On every screen, in a few words that lead to Set up. @param {State} state */
export function showVoiceNews({ voice: { download, fault } }) {
  const text = download ? words.voices.share(...download) : fault && words.voices.missing;
  $("voice-news").hidden = !text;
  redraw("voice-news", text, () => text);
}

/** @param {State} state */
export function showSound({ voice, speaker }) {
  const [say, { download, loading, fault, speaking }] = [words.voices, voice];
  redraw("voices", voice, () => {
    const meanwhile = speaking !== "own" && html("p", { class: "quiet" }, say.meanwhile[speaking]);
    if (download) {
      const bar = html("progress", { value: download[0], max: download[1] || undefined });
      return [html("label", {}, say.fetching(...download), bar), meanwhile];
    }
    if (loading) return html("p", { class: "quiet" }, say.loading);
    const again = button("fetch-voices", () => act({ do: "fetch-voices" }), words.tryAgain);
    return fault && html("div", { class: "notice" }, html("p", {}, say.fault(fault)), meanwhile, again);
  });
  redraw("speakers", [speakers, speaker], () => {
    if (!speakers.value) return html("p", { class: "quiet" }, speakers.fault ?? words.speakers.loading);
    const options = [["", words.speakers.usual], ...speakers.value.map((name) => [name, name])];
    if (speaker && !speakers.value.includes(speaker)) options.push([speaker, words.speakers.absent(speaker)]);
    const list = select("speaker-name", options, speaker ?? "", (name) => act({ do: "speaker", name }));
    return html("label", { class: "row" }, html("b", {}, words.speakers.label), list);
  });
}

export function startSound() {
  const details = element("hearing", HTMLDetailsElement);
  const list = async () => {
    if (!details.open) return;
    speakers = await load("/speakers");
    refresh();
  };
  details.ontoggle = list;
  addEventListener("focus", list); // as after connecting one in the system's settings
  $("sound-check").onclick = () => act({ do: "sound-check" });
}
