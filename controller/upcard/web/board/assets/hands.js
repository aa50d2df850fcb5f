// Hands on the felt, each over its total and its bet or result.
import { layCards } from "/static/cards.js";
import { el, redraw } from "/static/dom.js";

const part = (className, text) => text && el("span", { className }, text);

function label({ total, soft, says, bet, doubled }) {
  const parts = [part("soft", !says && soft), part("total", total), part("outcome", says), part("bet", !says && bet), part("doubled", doubled && "×2")];
  return parts.filter(Boolean);
}

export function drawHands(box, hands, words) {
  while (box.children.length > hands.length) box.lastChild.remove();
  while (box.children.length < hands.length) {
    box.append(el("div", {}, el("div", { className: "cards" }), el("p", { className: "label fit" })));
  }
  hands.forEach(({ cards, ...hand }, i) => {
    const element = box.children[i];
    element.className = `hand ${hand.outcome ?? ""} ${hand.focus && hands.length > 1 ? "focus" : ""}`;
    layCards(element.firstChild, cards, words.down);
    for (const card of element.firstChild.children) {
      card.dataset.pip = card.querySelector("i")?.textContent ?? "";
      if (card.dataset.code === "??") card.ariaLabel = words.down;
    }
    redraw(element.lastChild, hand, label);
  });
}
