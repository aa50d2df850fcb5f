// The Deal tab's keys. One tap on a rank keys a card, and a suit may be tapped before it.
//
// No key ever moves or gives its place to another, so a late tap cannot mean something else.
// A key that is not taken stops the keypad until the dealer has seen that, or the next card would
// go to its seat.
/** @import { Dealing, LastKeyed } from "types/panel" */
/** @import { Key } from "./key_queue.js" */
import { allowSound, soundAlarm } from "./alarm.js";
import { $, card, el, isRed, PIPS, redraw, say } from "./dom.js";
import { KeyQueue } from "./key_queue.js";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
// Milliseconds. The same key again so soon may be a finger's bounce, and only the dealer knows.
const BOUNCE = { key: 200, answer: 400 };

const queue = new KeyQueue(showKeys, refuse);
const suitKeys = Object.keys(PIPS).map(suitKey);
const cardKeys = [...suitKeys, ...RANKS.map(rankKey)];
let chosenSuit = "";
/** @type {{button: EventTarget | null, time: number}} */
let lastTap = { button: null, time: 0 };
/** @type {{labels: string[], why: string, unsure: boolean} | null} */
let refusal = null;

/** @param {string} suit */
function suitKey(suit) {
  const className = isRed(suit) ? "key suit red" : "key suit";
  const button = el("button", { value: suit, className }, PIPS[suit]);
  button.onclick = (event) => tapSuit(event, suit);
  return button;
}

/** @param {string} rank */
function rankKey(rank) {
  return el("button", { className: "key rank", onclick: (event) => tapRank(event, rank) }, rank);
}

/** @param {string} suit */
function chooseSuit(suit) {
  chosenSuit = suit;
  for (const button of suitKeys) button.ariaPressed = String(button.value === suit);
}

/**
 * @param {Event} event
 * @param {number} within
 */
function isBounce(event, within) {
  const isSameKey = event.currentTarget === lastTap.button;
  const isSoon = event.timeStamp - lastTap.time < within;
  lastTap = { button: event.currentTarget, time: event.timeStamp };
  return isSameKey && isSoon;
}

/**
 * The first reason stands. With `unsure` the answer was lost, so the table may have the first key.
 * @param {string[]} labels
 * @param {string} why
 */
function refuse(labels, why, unsure = false) {
  refusal ??= { labels: [], why, unsure };
  refusal.labels.push(...labels);
  if (unsure) refusal.unsure = true;
  chooseSuit("");
  soundAlarm();
  showKeys();
}

/**
 * @param {Event} event
 * @param {Key} key
 */
function tap(event, key, bounce = BOUNCE.key) {
  allowSound();
  const bounced = isBounce(event, bounce);
  if (refusal) refuse([key.label], refusal.why);
  else if (bounced) refuse([`the second ${key.label}`], "That was a double tap.");
  else queue.add(key);
}

/**
 * @param {Event} event
 * @param {string} rank
 */
function tapRank(event, rank) {
  const label = rank + (PIPS[chosenSuit] ?? "");
  const code = rank + chosenSuit;
  chooseSuit("");
  tap(event, { label, action: (at) => ({ action: "key", card: code, at }) });
}

/**
 * @param {Event} event
 * @param {string} suit
 */
function tapSuit(event, suit) {
  allowSound();
  if (refusal) soundAlarm();
  else if (!isBounce(event, BOUNCE.key)) chooseSuit(suit === chosenSuit ? "" : suit);
}

/**
 * An answer is only for the question on the screen, so it keeps that moment.
 * @param {HTMLElement} button
 * @param {string} label
 * @param {{yes: boolean, at: string}} answer
 */
function offerAnswer(button, label, answer) {
  say(button, label);
  /** @type {Key} */
  const key = { label, action: () => ({ action: "answer", ...answer }) };
  button.onclick = (event) => tap(event, key, BOUNCE.answer);
}

/** @param {{unanswered: string[], last: LastKeyed | null}} keys */
function lastKey({ unanswered, last }) {
  if (unanswered.length) {
    return [el("strong", {}, unanswered.join(" ")), el("small", {}, "sending…")];
  }
  if (!last) return [];
  const text = el("small", {}, last.text);
  return last.card ? [card(last.card), text] : [text];
}

// The keys only look disabled, because a button that is disabled would not tell of a tap.
function showKeys() {
  const { dealing, unanswered } = queue;
  if (!dealing) return;
  const isSending = unanswered.length > 0;
  const takesCard = !refusal && (dealing.awaits_key || isSending);
  const takesUndo = !refusal && (dealing.can_undo || isSending);
  for (const key of cardKeys) key.ariaDisabled = String(!takesCard);
  $("#undo").ariaDisabled = String(!takesUndo);

  $("#refusal").hidden = !refusal;
  if (refusal) {
    const verdict = refusal.unsure ? "Perhaps not taken" : "Not taken";
    $("#refusal strong").textContent = `${verdict}: ${refusal.labels.join(", ")}`;
    $("#refusal span").textContent = refusal.why;
  }
  redraw($("#last"), { unanswered, last: dealing.last }, lastKey);
}

/** @param {Dealing} dealing */
export function showKeypad(dealing) {
  const before = queue.dealing?.at;
  queue.follow(dealing);
  // A suit that was tapped ahead, behind the dealer's own keys, is meant for the next card.
  if (queue.dealing?.at !== before && queue.unanswered.length === 0) chooseSuit("");

  const isPaying = dealing.payouts.length > 0;
  for (const key of cardKeys) key.hidden = isPaying || !dealing.keypad;
  $("#undo").hidden = !dealing.keypad;
  offerAnswer($("#yes"), dealing.yes, { yes: true, at: dealing.at });
  offerAnswer($("#no"), dealing.no, { yes: false, at: dealing.at });
  // The payouts lie where the ranks were.
  $("#payouts").onclick = () => {
    if (dealing.keypad) refuse(["that tap"], "The round is over.");
  };
  showKeys();
}

$("#pad").prepend(...cardKeys);
for (const id of ["#undo", "#yes", "#no"]) $(id).classList.add("key");
$("#undo").onclick = (event) =>
  tap(event, { label: "Undo", action: (at) => ({ action: "undo", at }) });
$("#refusal").onclick = () => {
  refusal = null;
  showKeys();
};
