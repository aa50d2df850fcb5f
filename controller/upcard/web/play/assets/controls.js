// A button for each thing that the seat can do.
/** @import { OptionButton, OfferButton, PhoneState, Seated, SideBetSwitch } from "types/play" */
import { $, el, redraw } from "/static/dom.js";
import { classes } from "/static/words.js";
import { act } from "./api.js";
import { openPayTables } from "./menu.js";

/** @typedef {(chosen: OfferButton | OptionButton) => void} Picker */

const GUARD = 350; // ms. The table drops an answer within 300 of a new question, as a double tap.
let lastQuestion = "";
let guardTimer = 0;

/**
 * @param {OfferButton} offer
 * @param {Picker} pick
 */
function offerButton(offer, pick) {
  const marks = classes({ refused: offer.refused });
  const className = `${offer.action} ${offer.side ?? ""} ${marks}`;
  return el("button", { className, onclick: () => pick(offer) }, offer.best && "★ ", offer.label);
}

/**
 * @param {OptionButton} choice
 * @param {Picker} pick
 */
function choiceButton(choice, pick) {
  const ariaPressed = String(choice.chosen);
  const properties = { className: "choice", ariaPressed, onclick: () => pick(choice) };
  return el("button", properties, choice.note && el("small", {}, choice.note), choice.label);
}

/**
 * @param {OptionButton} choice
 * @param {Picker} pick
 */
function switchButton(choice, pick) {
  const properties = {
    role: "switch",
    className: classes({ unpaid: choice.unpaid }),
    ariaChecked: String(choice.chosen),
    onclick: () => pick(choice),
  };
  return el("button", properties, choice.label, el("small", {}, choice.note));
}

/** @param {SideBetSwitch} bet */
function sideBet(bet) {
  return el("p", { className: classes({ won: bet.won }) }, bet.title, el("small", {}, bet.says));
}

/**
 * Keeps the second tap of a double tap from answering a question that has just come up.
 * @param {string} question
 * @param {boolean} isGuarded
 */
function guard(question, isGuarded) {
  if (question === lastQuestion) return;
  lastQuestion = question;
  clearTimeout(guardTimer);
  $("#controls").inert = isGuarded;
  guardTimer = setTimeout(() => {
    $("#controls").inert = false;
  }, GUARD);
}

/**
 * @param {PhoneState} state
 * @param {Seated} seat
 */
export function showControls({ run, words }, { asks, side_bets }) {
  /** @type {Picker} */
  const pick = ({ action, value }) => act("pick", { run, question: asks.question, action, value });
  const question = `${run} ${asks.question}`;
  const main = asks.offers.filter((offer) => offer.side);
  const others = asks.offers.filter((offer) => !offer.side);

  redraw($("#side-bets"), [question, asks.switches, side_bets, words.pays], () => {
    if (asks.switches.length === 0) return side_bets.map(sideBet);
    const help = { className: "help", ariaLabel: words.pays, onclick: openPayTables };
    return [...asks.switches.map((one) => switchButton(one, pick)), el("button", help, "?")];
  });
  redraw($("#more"), [question, asks.choices, others], () => [
    ...asks.choices.map((choice) => choiceButton(choice, pick)),
    ...others.map((offer) => offerButton(offer, pick)),
  ]);
  redraw($("#offers"), [question, main], () => main.map((offer) => offerButton(offer, pick)));
  guard(question, asks.guarded);
}
