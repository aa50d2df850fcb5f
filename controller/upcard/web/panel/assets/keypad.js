// The Deal tab: a keypad for real cards, and the payouts. One tap on a rank keys the card; a suit before it is optional, unless a side bet is out.
// No key ever moves or gives its place to another, so a late tap cannot mean something else.
// A key that is not taken stops the keypad until the dealer has seen that, or the next card would go to its seat.
import { allowSound, soundAlarm } from "./alarm.js";
import { onState } from "./api.js";
import { $, card, el, hand, hands, redraw, split, who } from "./dom.js";
import { KeyQueue } from "./key_queue.js";
import { askToVoid } from "./table.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
// Milliseconds. The same key again so soon may be a finger's bounce, and only the dealer knows.
const BOUNCE = { key: 200, undo: 200, answer: 400 };
const queue = new KeyQueue(showKeys, refuse);
let suit = "";
let lastTap = {};
let refusal = null; // {labels, why, unsure}
let shown; // the dealing on the screen

function chooseSuit(chosen) {
  suit = chosen;
  for (const button of suits) button.ariaPressed = String(button.value === suit);
}

function isBounce(event, within) {
  const bounced = event.currentTarget === lastTap.button && event.timeStamp - lastTap.time < within;
  lastTap = { button: event.currentTarget, time: event.timeStamp };
  return bounced;
}

// The first reason stands. With `unsure` the answer was lost, so the table may have the first key.
function refuse(keys, why, unsure = false) {
  const labels = keys.map(({ label }) => label);
  refusal = { labels: [...(refusal?.labels ?? []), ...labels], why: refusal?.why ?? why, unsure: unsure || refusal?.unsure };
  chooseSuit("");
  soundAlarm();
  showKeys();
}

function tap(event, key) {
  allowSound();
  const bounced = isBounce(event, BOUNCE[key.action]);
  if (refusal) refuse([key]);
  else if (bounced) refuse([{ label: `the second ${key.label}` }], "That was a double tap.");
  else queue.add(key);
}

function tapRank(event, rank) {
  const key = { label: rank + (SUITS[suit] ?? ""), action: "key", details: { card: rank + suit } };
  chooseSuit("");
  tap(event, key);
}

function tapSuit(event, value) {
  allowSound();
  if (refusal) soundAlarm();
  else if (!isBounce(event, BOUNCE.key)) chooseSuit(suit === value ? "" : value);
}

const suits = Object.entries(SUITS).map(([value, pip]) =>
  el("button", { value, className: /[DH]/.test(value) ? "suit red" : "suit", onclick: (event) => tapSuit(event, value) }, pip),
);
const ranks = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").map((rank) => el("button", { className: "rank", onclick: (event) => tapRank(event, rank) }, rank));
$("#pad").prepend(...suits, ...ranks);
for (const button of [...suits, ...ranks, $("#undo"), $("#yes"), $("#no")]) button.classList.add("key");
$("#undo").onclick = (event) => tap(event, { label: "Undo", action: "undo" });
for (const id of ["yes", "no"]) {
  // An answer is only for the question on the screen.
  $(`#${id}`).onclick = (event) => tap(event, { label: shown[id], action: "answer", details: { yes: id === "yes", at: shown.at } });
}
// The payouts lie where the ranks were.
$("#payouts").onclick = () => shown.keypad && refuse([{ label: "that tap" }], "The round is over.");
$("#refusal").onclick = () => {
  refusal = null;
  showKeys();
};

// The keys only look disabled, because a button that is disabled would not tell of a tap.
function showKeys() {
  const sending = queue.keys.length > 0;
  const { awaits_key, can_undo } = queue.dealing;
  for (const key of [...suits, ...ranks]) key.ariaDisabled = String(Boolean(refusal) || !(awaits_key || sending));
  $("#undo").ariaDisabled = String(Boolean(refusal) || !(can_undo || sending));
  $("#refusal").hidden = !refusal;
  if (refusal) {
    $("#refusal strong").textContent = `${refusal.unsure ? "Perhaps not" : "Not"} taken: ${refusal.labels.join(", ")}`;
    $("#refusal span").textContent = refusal.why;
  }
  const unanswered = queue.keys.map(({ label }) => label);
  redraw($("#last"), [unanswered, queue.dealing.last], () => (sending ? onItsWay(unanswered) : last(queue.dealing.last)));
}

const onItsWay = (labels) => [el("strong", {}, labels.join(" ")), el("small", {}, "sending…")];

function focus({ dealer, seats }, { seat, hand: place }) {
  if (!seat) return dealer.cards.length ? [el("small", {}, "Dealer"), hand(dealer)] : [];
  const held = seats[seat - 1].hands;
  return [el("small", {}, who(seats[seat - 1]), held.length > 1 && `, hand ${place + 1}`), hand({ ...held[place], bet: 0 })];
}

const last = (key) => (key ? [key.card && card(key.card), el("small", {}, key.text)].filter(Boolean) : []);

function payout({ seat, stacks }) {
  const each = stacks.map(({ stack, order }) => el("div", {}, el("small", {}, `${stack}: `), el("strong", {}, order)));
  return split(`Seat ${seat}`, el("div", {}, ...each), "li");
}

onState(({ view, dealing, can_void, blackjack_pays, connected, running }) => {
  $('nav a[href="#deal"]').hidden = !dealing;
  if (!dealing) return;
  const before = queue.dealing?.at;
  queue.follow(dealing);
  // A suit that was tapped ahead, behind the dealer's own keys, is meant for the next card.
  if (queue.dealing.at !== before && !queue.keys.length) chooseSuit("");
  shown = dealing;
  const note = connected ? (running ? dealing.note : "The table is off.") : "The table is not answering.";
  $("#prompt").textContent = dealing.prompt;
  $("#note").textContent = note;
  $("#says").classList.toggle("long", dealing.prompt.length > 32 || note.length > 32);
  const paying = dealing.payouts.length > 0;
  for (const key of [...suits, ...ranks]) key.hidden = paying || !dealing.keypad;
  $("#undo").hidden = !dealing.keypad;
  Object.assign($("#deal-void"), { disabled: !can_void, onclick: () => askToVoid(view.round) });
  for (const id of ["yes", "no"]) Object.assign($(`#${id}`), { textContent: dealing[id], hidden: !dealing[id] });
  [$("#answers").hidden, $("#focus").hidden] = [!dealing.yes, Boolean(dealing.yes)];
  $("#payouts").hidden = !paying;
  redraw($("#payouts"), dealing.payouts, (all) => all.map(payout));
  showKeys();
  redraw($("#focus"), [view, dealing.focus], (data) => focus(...data));
  redraw($("#dealt"), view, ({ dealer, seats }) => [
    dealer.cards.length ? el("div", { className: "place" }, "Dealer", hand(dealer)) : "",
    ...seats.filter((seat) => seat.hands.length).map((seat) => el("div", { className: "place" }, who(seat), ...hands(seat, blackjack_pays))),
  ]);
});
