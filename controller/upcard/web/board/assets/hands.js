// Hands on the felt, each over its total and its bet or result.
/** @import { GuestHand } from "types/board" */
import { layCards } from "/static/cards.js";
import { el, find, redraw } from "/static/dom.js";
import { classes } from "/static/words.js";

/** @param {GuestHand} hand */
function label(hand) {
  const parts = {
    soft: hand.says ? "" : hand.soft,
    total: hand.total,
    outcome: hand.says,
    bet: hand.bet,
    doubled: hand.doubled ? "×2" : "",
  };
  const shown = Object.entries(parts).filter(([, text]) => text);
  return shown.map(([className, text]) => el("span", { className }, text));
}

/**
 * @param {HTMLElement} box
 * @param {GuestHand[]} hands
 * @param {string} faceDown
 */
export function drawHands(box, hands, faceDown) {
  while (box.children.length > hands.length) box.lastChild?.remove();
  while (box.children.length < hands.length) {
    const cards = el("div", { className: "cards" });
    box.append(el("div", {}, cards, el("p", { className: "label fit" })));
  }
  for (const [place, hand] of hands.entries()) {
    const element = box.children[place];
    element.className = `hand ${hand.outcome ?? ""} ${classes({ focus: hand.focus })}`;
    layCards(find(".cards", HTMLElement, element), hand.cards, faceDown);
    redraw(find(".label", HTMLElement, element), hand, label);
  }
}
