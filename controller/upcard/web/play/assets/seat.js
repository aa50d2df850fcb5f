// A seat: its cards, what is going on, and a button for each thing that it can do.
import { layCards } from "/static/cards.js";
import { $, el, redraw } from "/static/dom.js";
import { act } from "./api.js";

const GUARD = 350; // ms. The table drops an answer within 300 of a new question, as a double tap.
// These two stay under the same thumbs, and every other offer goes in the row above.
const LEFT = ["hit", "insure", "yes", "buy-in", "sit-out", "next-question", "next-guess"];
const RIGHT = ["stand", "decline", "no", "close-menu", "ready", "leave-podium", "guess"];
let asked, guardTimer;
let hadTurn = false;

const put = (selector, text) => redraw($(selector), text ?? "", (one) => [one]);

function showHands(place, hands, faceDown) {
  while (place.children.length > hands.length) place.lastChild.remove();
  hands.forEach(({ cards, total, soft, says, bet, focus }, i) => {
    const hand = place.children[i] ?? place.appendChild(el("div", { className: "hand" }, el("div", { className: "cards" }), el("p")));
    layCards(hand.firstChild, cards, faceDown);
    hand.classList.toggle("focus", Boolean(focus) && hands.length > 1);
    redraw(hand.lastChild, [total, soft, says, bet], () => [el("b", {}, total || ""), el("span", {}, [says || soft, bet].filter(Boolean).join(" · "))]);
  });
  place.dataset.count = hands.length;
}

function showControls({ asks, run, side_bets }) {
  const pick = (action, value = 0) => act("pick", { run, question: asks.question, action, value });
  const firstOf = (actions) => asks.offers.find((one) => actions.includes(one.action))?.action;
  const sideOf = (action) => (action === firstOf(LEFT) ? "left" : action === firstOf(RIGHT) ? "right" : "");
  const offer = ({ action, label, best, refused }) => {
    return el("button", { className: [action, sideOf(action), refused && "refused"].filter(Boolean).join(" "), onclick: () => pick(action) }, best && "★ ", label);
  };
  const chip = ({ bet, amount, label, chosen }) =>
    el("button", { className: "bet", ariaPressed: String(chosen), onclick: () => pick("next-bet", bet) }, label && el("small", {}, label), amount);
  const toggle = ({ label, stake, on, unpaid }, i) =>
    el("button", { role: "switch", className: unpaid ? "unpaid" : "", ariaChecked: String(on), onclick: () => pick("side-bet", i + 1) }, label, el("small", {}, stake));
  const result = ({ title, says, won }) => el("p", { className: won ? "won" : "" }, title, el("small", {}, says));
  redraw($("#side-bets"), [asks.question, asks.switches, side_bets, run], () => [...asks.switches.map(toggle), ...side_bets.map(result)]);
  const isMain = ({ action }) => Boolean(sideOf(action));
  redraw($("#more"), [asks, run], () => [...asks.bets.map(chip), ...asks.offers.filter((one) => !isMain(one)).map(offer)]);
  redraw($("#offers"), [asks.question, asks.offers, run], () => asks.offers.filter(isMain).map(offer));

  if (asked === (asked = `${run} ${asks.question}`)) return;
  clearTimeout(guardTimer);
  $("#controls").inert = asks.guarded;
  guardTimer = setTimeout(() => ($("#controls").inert = false), GUARD);
}

function standing({ place, name, chips, out }) {
  return el("li", { className: out ? "out" : "" }, el("span", {}, `${place}.`), el("bdi", {}, name), el("b", {}, chips));
}

export function showSeat(state) {
  const { words, tournament, turn, says } = state;
  const off = state.connected === false || !state.running;
  const standings = tournament?.standings ?? [];
  $("#seat").className = off ? "off" : turn ? "turn" : "";
  $("#felt").ariaLabel = state.seat;
  put("#name", state.name);
  put("#chips", state.chips);
  put("#place", tournament?.place || state.seat);
  put("#call", tournament?.call);
  put("#headline", off ? "" : says[0]);
  put("#detail", off ? words.lost : state.notice || says[1]);
  put("#seconds", off || !state.seconds ? "" : String(state.seconds));
  $("#dealer").hidden = $("#own").hidden = standings.length > 0;
  showHands($("#dealer .hands"), [state.dealer], words.down);
  showHands($("#own"), state.hands, words.down);
  redraw($("#standings"), standings, (all) => all.map(standing));
  showControls(state);
  if (turn && !hadTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  hadTurn = turn;
}
