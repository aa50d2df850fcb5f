// A seat: its cards, its stake and what is going on.
/** @import { GuestHand, PhoneState, Ranked, Seated } from "types/play" */
import { layCards } from "/static/cards.js";
import { $, el, find, redraw } from "/static/dom.js";
import { classes, write } from "/static/words.js";
import { showControls } from "./controls.js";

const BUZZ = 80; // milliseconds
let hadTurn = false;

/** @param {GuestHand} hand */
function label(hand) {
  const notes = [hand.says || hand.soft, hand.bet].filter(Boolean);
  return [el("b", {}, hand.total || ""), el("span", {}, notes.join(" · "))];
}

/**
 * @param {HTMLElement} box
 * @param {GuestHand[]} hands
 * @param {string} faceDown
 */
function showHands(box, hands, faceDown) {
  while (box.children.length > hands.length) box.lastChild?.remove();
  while (box.children.length < hands.length) {
    box.append(el("div", { className: "hand" }, el("div", { className: "cards" }), el("p")));
  }
  for (const [place, hand] of hands.entries()) {
    const element = box.children[place];
    element.classList.toggle("focus", hand.focus);
    layCards(find(".cards", HTMLElement, element), hand.cards, faceDown);
    redraw(find("p", HTMLElement, element), hand, label);
  }
  box.dataset.count = String(hands.length);
}

/** @param {Ranked} one */
function standing(one) {
  const parts = [el("span", {}, `${one.place}.`), el("bdi", {}, one.name), el("b", {}, one.chips)];
  return el("li", { className: classes({ out: one.out }) }, ...parts);
}

/**
 * @param {Seated} seat
 * @param {string} trouble said in place of the status, if the table does not answer
 */
function showStatus(seat, trouble) {
  const [headline, detail] = seat.says;
  write($("#headline"), trouble ? "" : headline);
  write($("#detail"), trouble || detail);
  write($("#notices"), trouble ? "" : seat.notices.join("\n"));
  write($("#seconds"), trouble ? "" : seat.seconds || "");
  $("#stake").hidden = seat.stake === null;
  write($("#stake small"), seat.stake?.label);
  write($("#stake b"), seat.stake?.chips);
}

/**
 * @param {PhoneState} state
 * @param {Seated} seat
 * @param {boolean} isConnected
 */
export function showSeat(state, seat, isConnected) {
  const isOff = !isConnected || !state.running;
  $("#seat").className = classes({ off: isOff, turn: seat.turn && !isOff });
  $("#felt").ariaLabel = seat.seat;
  write($("#name"), state.name);
  write($("#chips"), seat.chips);
  write($("#place"), seat.place || seat.seat);
  write($("#call"), seat.call);
  showStatus(seat, isOff ? state.words.lost : "");

  const onlyWatches = seat.standings.length > 0;
  $("#dealer").hidden = onlyWatches;
  $("#own").hidden = onlyWatches;
  showHands($("#dealer .hands"), [seat.dealer], state.words.down);
  showHands($("#own"), seat.hands, state.words.down);
  redraw($("#standings"), seat.standings, (all) => all.map(standing));
  showControls(state, seat);

  if (seat.turn && !hadTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ);
  hadTurn = seat.turn;
}
