// Joins the page to the table: state comes down the socket, and lines of a script go up.
import { connect } from "/static/live.js";
import { hear } from "./buzzer.js";
import { Controls } from "./controls.js";
import { buildFaults, showFaults, showLog } from "./drawer.js";
import { arrange } from "./layout.js";
import { putPlayersFirst } from "./order.js";
import { buildPod, showDisplay, showLamps, showShoe, showWords } from "./pods.js";
import { showRequests } from "./requests.js";

const felt = document.querySelector("#felt");
const status = document.querySelector("#status");
const known = {};
let pods = new Map(); // by display number; 0 is the dealer's

const send = connect("/ws", receive, lost);
const controls = new Controls(send);

function layTable(table) {
  controls.cancelAll();
  pods.forEach((pod) => pod.remove());
  const fitted = [...table.displays, ...table.buttons.map(([seat]) => seat), ...table.lamps];
  const numbers = [...new Set(fitted)].sort();
  pods = new Map(numbers.map((number) => [number, buildPod(number, table, controls)]));
  felt.append(...pods.values());
  buildFaults(table, send);
  arrange(pods);
}

function say({ text, urgent = false }) {
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("urgent", urgent);
}

function translate({ language, print, pods: words }) {
  status.lang = felt.lang = language;
  document.querySelector("#print").textContent = print;
  for (const [number, pod] of pods) showWords(pod, words[number]);
}

function showView({ view, powered }) {
  for (const { seat, question } of view.seats) {
    pods.get(seat)?.classList.toggle("asked", powered && (question === "move" || question === "insurance"));
  }
  putPlayersFirst(pods, view);
}

function receive(parts) {
  document.body.classList.remove("offline");
  if (parts.table) layTable(parts.table);
  showView(Object.assign(known, parts));
  if (parts.words) translate(parts.words);
  say(known.status);
  if (parts.shoe) showShoe(parts.shoe);
  if (parts.lamps || parts.words) showLamps(pods, known);
  if (parts.sound) document.querySelector("#buzzer").hidden = parts.sound === "off";
  if ("beeps" in parts) hear(parts.beeps, !parts.table);
  if ("requests" in parts) showRequests(parts.requests);
  if (parts.log) showLog(parts.log);
  if (parts.faults) showFaults(parts.faults);
  for (const [number, pod] of pods) {
    if (parts[`display-${number}`]) showDisplay(pod, parts[`display-${number}`]);
  }
}

function lost() {
  controls.cancelAll();
  document.body.classList.add("offline");
  say({ text: known.words?.lost ?? "No answer from the table." });
}

new ResizeObserver(() => arrange(pods)).observe(document.querySelector("#room"));
