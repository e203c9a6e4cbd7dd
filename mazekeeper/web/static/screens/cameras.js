// The cameras that Set up offers.
import { $, button, element, html, redraw, select } from "../draw.js";
import { lens, reopen, useLens } from "../lens.js";
import { act, hideToast, invitePhones, keepFresh, onPhone } from "../link.js";
import { words } from "../words.js";
import { aim } from "./aim.js";
import { PHOTOS } from "./photo.js";

const use = (/** @type {string} */ source) => act({ do: "camera", source });

/** @param {State} state @param {boolean} urged the browser's camera has a larger button of its own */
function choices({ camera }, urged) {
  /** @type {(id: string, source: string, face: Child, choose?: () => unknown) => Child} */
  const choice = (id, source, face, choose = () => use(source)) =>
    button(id, choose, face, { "aria-pressed": (camera ?? "") === source });
  return [
    aim.webcams.map((name, i) => {
      // A webcam serves one program at a time, so a picture of it here would take it from the browser.
      const image = camera !== "browser" && html("img", { alt: "" });
      if (image) keepFresh(image, "/camera.jpg", { name });
      return choice(`webcam-${i}`, name, [image, name]);
    }),
    aim.remembered && choice("use-remembered", aim.remembered, aim.remembered),
    !onPhone() &&
      !urged &&
      choice("use-browser", "browser", words.setUp.useBrowser, () => useLens("browser")),
    choice("use-phone", "phone", words.setUp.usePhone, async () => (await invitePhones()) && use("phone")),
    choice(
      "use-photos",
      PHOTOS,
      words.setUp.usePhotos,
      async () => (await use(PHOTOS)) && (onPhone() || invitePhones()),
    ),
    choice("no-camera", "", words.setUp.noCamera),
  ];
}

function whichCamera() {
  const names = [...new Set([...lens.names, lens.name])].filter(Boolean).map((name) => [name, name]);
  const list = select("which-camera", names, lens.name, reopen);
  return names.length > 1 && html("label", { class: "row" }, html("b", {}, words.setUp.whichCamera), list);
}

/** @param {State} state */
export function showCameras(state) {
  const { camera, live, fixed } = state;
  const offered = !fixed && !onPhone();
  const urged = offered && aim.none_opens && !live && !["browser", "phone", PHOTOS].includes(camera ?? "");
  const choosing = offered && camera === "browser";
  redraw("cameras", [aim.webcams, aim.remembered, camera, urged], () => !fixed && choices(state, urged));
  redraw("own-camera", [urged, choosing, lens.names, lens.name], () => [
    urged && button("use-browser", () => useLens("browser"), words.setUp.useBrowser, { class: "grand" }),
    choosing && whichCamera(),
  ]);
}

export function startCameras() {
  $("stream").onsubmit = async (event) => {
    event.preventDefault();
    const submit = element("use-address", HTMLButtonElement);
    hideToast();
    [submit.disabled, $("trying").textContent] = [true, words.setUp.trying];
    await use(element("address", HTMLInputElement).value);
    [submit.disabled, $("trying").textContent] = [false, ""];
  };
  keepFresh(element("preview", HTMLImageElement), "/camera.jpg");
}
