// A pod is a place's display and buttons, as far as it has them.
import { KEYS } from "./keys.js";

const GLOW = [214, 240, 255];
const SPOKEN = {
  hit: (seat) => `Seat ${seat} hit`,
  stand: (seat) => `Seat ${seat} stand`,
  both: (seat) => `Seat ${seat} both`,
  double: (seat) => `Seat ${seat} double`,
  split: (seat) => `Seat ${seat} split`,
};

export function buildPod(number, table, controls) {
  const pod = document.querySelector("#pod").content.firstElementChild.cloneNode(true);
  const name = number ? `Seat ${number}` : "Dealer";
  pod.id = number ? `seat-${number}` : "dealer";
  pod.setAttribute("aria-label", name);
  pod.querySelector("h2").textContent = name;
  const has = (name) => table.buttons.some(([seat, button]) => seat === number && button === name);
  for (const element of pod.querySelectorAll("button")) {
    if (!has(element.dataset.button.replace("both", "hit"))) element.remove();
  }
  if (!number) pod.querySelector(".buttons").remove();
  if (!has("double") && !has("split")) pod.querySelector(".extras").remove();
  if (!table.displays.includes(number)) pod.querySelector(".glass").remove();
  // A screen reader follows the dealer, and the seat whose buttons have the focus.
  const asText = pod.querySelector(".as-text");
  asText.setAttribute("aria-live", number ? "off" : "polite");
  pod.addEventListener("focusin", () => asText.setAttribute("aria-live", "polite"));
  pod.addEventListener("focusout", () => asText.setAttribute("aria-live", "off"));
  for (const element of pod.querySelectorAll("button")) {
    const { button } = element.dataset;
    const key = KEYS[number - 1][button]?.toUpperCase();
    element.setAttribute("aria-label", SPOKEN[button](number));
    if (key) {
      element.querySelector("kbd").textContent = key;
      element.setAttribute("aria-keyshortcuts", key);
    }
    controls.attach(element, number, button);
  }
  return pod;
}

export function showDisplay(pod, { pixels, brightness, text }) {
  const bytes = atob(pixels);
  const image = new ImageData(128, 64);
  for (let i = 0; i < 128 * 64; i++) {
    if (bytes.charCodeAt(i >> 3) & (0x80 >> (i & 7))) image.data.set([...GLOW, 255], 4 * i);
  }
  const canvas = pod.querySelector("canvas");
  canvas.getContext("2d").putImageData(image, 0, 0);
  canvas.style.opacity = Math.min(1, brightness * 1.15);
  const asText = pod.querySelector(".as-text");
  if (asText.textContent !== text) asText.textContent = text;
}

export function showLamps(pods, lamps) {
  for (const [seat, lit] of Object.entries(lamps)) {
    const lamp = pods.get(Number(seat)).querySelector(".lamp");
    lamp.hidden = false;
    lamp.classList.toggle("lit", lit);
    lamp.setAttribute("aria-label", lit ? "Lamp on" : "Lamp off");
  }
}

export function showShoe({ hopper, staged, exit, feeding, ejecting, dealt }) {
  const shoe = document.querySelector("#shoe");
  shoe.hidden = false;
  shoe.classList.toggle("running", feeding || ejecting);
  shoe.querySelector(".hopper").textContent = `In the shoe: ${hopper}`;
  shoe.querySelector(".staged").classList.toggle("has-card", staged);
  shoe.querySelector(".exit").classList.toggle("has-card", exit);
  shoe.querySelector(".dealt").textContent = `Dealt: ${dealt}`;
}
