// Joins the page to the table: state comes down the socket, and lines of a script go up.
import { hear } from "./buzzer.js";
import { Controls } from "./controls.js";
import { buildFaults, showFaults, showLog } from "./drawer.js";
import { arrange } from "./layout.js";
import { buildPod, showDisplay, showLamps, showShoe } from "./pods.js";

const RECONNECT_AFTER = 500;
const felt = document.querySelector("#felt");
const status = document.querySelector("#status");
const known = {};
let socket;
let pods = new Map(); // by display number; 0 is the dealer's

function send(line) {
  if (socket.readyState === WebSocket.OPEN) socket.send(line);
}

const controls = new Controls(send);

function layTable(table) {
  controls.releaseAll();
  pods.forEach((pod) => pod.remove());
  const numbers = Array.from({ length: table.seats + 1 }, (_, n) => n).slice(table.dealer ? 0 : 1);
  pods = new Map(numbers.map((number) => [number, buildPod(number, controls)]));
  felt.append(...pods.values());
  buildFaults(table, send);
  arrange(pods);
}

function say(text) {
  if (status.textContent !== text) status.textContent = text;
}

function showView({ view, powered }) {
  for (const { seat, question } of view.seats) {
    pods.get(seat).classList.toggle("asked", powered && (question === "move" || question === "insurance"));
  }
  if (!powered) return say("The power is off. Restore it under “Log and faults”.");
  const first = view.round === 0 && view.deal_in === null;
  say(first ? "Take any seat: press its Stand button to say you are ready." : (view.pause ?? (view.card_for && `Next card: ${view.card_for}`)) || view.announcement);
}

function receive(news) {
  if (news.table) layTable(news.table);
  if (news.print) document.querySelector("#print").textContent = news.print;
  showView(Object.assign(known, news));
  if (news.shoe) showShoe(news.shoe);
  if (news.lamps) showLamps(pods, news.lamps);
  if (news.sound) document.querySelector("#buzzer").hidden = news.sound === "off";
  if ("beeps" in news) hear(news.beeps, !news.table);
  if (news.log) showLog(news.log);
  if (news.faults) showFaults(news.faults);
  for (const [number, pod] of pods) {
    if (news[`display-${number}`]) showDisplay(pod, news[`display-${number}`]);
  }
}

function connect() {
  socket = new WebSocket(`ws://${location.host}/ws`);
  socket.onopen = () => document.body.classList.remove("offline");
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = () => {
    controls.releaseAll();
    document.body.classList.add("offline");
    say("The table is not answering. Reconnecting…");
    setTimeout(connect, RECONNECT_AFTER);
  };
}

new ResizeObserver(() => arrange(pods)).observe(document.querySelector("#room"));
connect();
