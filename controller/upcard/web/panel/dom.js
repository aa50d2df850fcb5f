// Building the page. Everything that a person typed goes in as text, never as HTML.

const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };
const drawn = new WeakMap();
let toastTimer;

export const $ = (selector) => document.querySelector(selector);

export function el(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

// Redraws only on a change, so that a finger is never left on an element that has gone.
export function redraw(element, data, build) {
  const key = JSON.stringify(data);
  if (drawn.get(element) !== key) element.replaceChildren(...build(data));
  drawn.set(element, key);
}

export function toast(text, bad = false) {
  Object.assign($("#toast"), { textContent: text, className: bad ? "bad" : "", hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("#toast").hidden = true), bad ? 9000 : 2500);
}

export function chips(amount, signed = false) {
  const digits = Number.isInteger(amount) ? 0 : 2;
  return amount.toLocaleString("en", { minimumFractionDigits: digits, signDisplay: signed ? "exceptZero" : "auto" });
}

export const split = (left, right, tag = "div") => el(tag, { className: "split" }, el("span", {}, ...[left].flat()), right);
export const won = (net) => el("span", { className: net > 0 ? "good" : net < 0 ? "bad" : "" }, chips(net, true));
export const who = ({ seat, name }) => (name ? `Seat ${seat} · ${name}` : `Seat ${seat}`);

export function card([rank, suit]) {
  if (rank === "?") return el("span", { className: "card down", ariaLabel: "face down" }, "?");
  return el("span", { className: /[DH]/.test(suit ?? "") ? "card red" : "card" }, rank.replace("T", "10"), PIPS[suit]);
}

const listed = (cards) => (Array.isArray(cards) ? cards : cards.split(" "));

export function hand({ cards, total, bet, outcome }) {
  const about = [total, bet && `bet ${chips(bet)}`, outcome].filter(Boolean).join(" · ");
  return el("div", { className: "hand" }, ...listed(cards).map(card), el("small", {}, about));
}

// A seat's hands. A bet in real chips has no known size.
export function hands(seat, blackjackPays) {
  const [first, second] = seat.hands;
  const natural = first && !second && first.total === 21 && listed(first.cards).length === 2;
  const evenMoney = natural && seat.insurance > 0 && blackjackPays === "3:2";
  return seat.hands.map((one) => {
    const outcome = evenMoney ? "even money" : one.outcome;
    return hand(seat.chips == null ? { ...one, bet: 0, outcome: [one.bet > 1 && "doubled", outcome].filter(Boolean).join(" · ") } : { ...one, outcome });
  });
}
