// The tabs, and the guard against double taps.
import { follow } from "./api.js";
import { $, toast } from "./dom.js";
import { loadHistory } from "./history.js";
import { loadSettings } from "./settings.js";
import "./keypad.js";
import "./locks.js";
import "./phones.js";
import "./players.js";
import "./queue.js";
import "./requests.js";
import "./table.js";
import "./tournament.js";
import "./waiting.js";

const DOUBLE_TAP = { within: 400, near: 24 }; // milliseconds and pixels
const LOADERS = { "#game": loadSettings, "#history": loadHistory };

function showTab() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    $(link.hash).hidden = link !== current;
    link.ariaCurrent = String(link === current);
  }
  document.body.dataset.tab = current.hash.slice(1);
  scrollTo(0, 0);
  LOADERS[current.hash]?.().catch((error) => toast(error.message, true));
}

// By place as well as by button, since the first tap may have put another button under the finger.
let lastTap;
function dropDoubleTap(event) {
  const button = event.target.closest("button");
  if (!button || button.matches(".key")) return; // the keypad has its own guard, which drops no key in silence
  const soon = lastTap && event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.within;
  const near = soon && event.detail && Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < DOUBLE_TAP.near;
  if (near || (soon && lastTap.target.closest("button") === button)) {
    event.preventDefault();
    event.stopPropagation();
  } else lastTap = event;
}

addEventListener("click", dropDoubleTap, true);
addEventListener("input", () => (lastTap = null));
addEventListener("hashchange", showTab);
$("#toast").onclick = () => ($("#toast").hidden = true);
showTab();
follow();
