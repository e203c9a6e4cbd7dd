// This phone's browser as the camera.
import { $, html, redraw } from "./draw.js";
import { act, address, get, online, pause, state, toast } from "./link.js";
import { aimWords } from "./set-up.js";

const FRAME = 110; // milliseconds
const WIDEST = 1280;
const WANTED = { video: { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } } };
let stream = null;
let aim = { advice: [], corners: null };

const lending = () => Boolean(stream?.active);

async function stayAwake() {
  if (lending() && !document.hidden) await navigator.wakeLock?.request("screen").catch(() => {});
}

async function send(video) {
  const canvas = html("canvas");
  for (let count = 0; lending() && (count < 20 || state.camera === "phone"); count++) {
    const next = pause(FRAME);
    if (online && video.videoWidth && state.camera === "phone") {
      const zoom = Math.min(1, WIDEST / Math.max(video.videoWidth, video.videoHeight));
      [canvas.width, canvas.height] = [video.videoWidth * zoom, video.videoHeight * zoom];
      canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
      const body = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.85));
      await fetch(address("/frame"), { method: "POST", body }).catch(() => {});
      if (count % 10 === 0) get("/aim").then((answer) => answer?.json()).then((news) => { aim = news ?? aim; showLens(); }, () => {});
    }
    await next;
  }
  stream.getTracks().forEach((track) => track.stop());
  showLens();
}

async function lend() {
  try {
    stream = await navigator.mediaDevices.getUserMedia(WANTED);
  } catch {
    return toast("The browser would not lend its camera. Allow the camera for this page, and try again.");
  }
  $("lens").srcObject = stream;
  showLens();
  await $("lens").play();
  stayAwake();
  await act("camera", { source: "phone" });
  send($("lens"));
}

export function showLens() {
  $("lend").hidden = lending();
  $("lens").hidden = !lending();
  redraw("lending", [lending(), aim.advice, !aim.corners, state.live, state.advice?.text], () => lending() && aimWords(aim));
}

$("lend").onclick = lend;
document.addEventListener("visibilitychange", stayAwake);
