// The panel's own pieces: amounts, cards and hands.
import { el } from "/static/dom.js";

export * from "/static/dom.js";

const PIPS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export function chips(amount, signed = false) {
  const digits = Number.isInteger(amount) ? 0 : 2;
  return amount.toLocaleString("en", { minimumFractionDigits: digits, signDisplay: signed ? "exceptZero" : "auto" });
}

export const split = (left, right, tag = "div") => el(tag, { className: "split" }, el("span", {}, ...[left].flat()), right);
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const won = (net) => el("span", { className: net > 0 ? "good" : net < 0 ? "bad" : "" }, chips(net, true));
export const who = ({ seat, name }) => (name ? `Seat ${seat} · ${name}` : `Seat ${seat}`);

export function card([rank, suit]) {
  if (rank === "?") return el("span", { className: "card down", role: "img", ariaLabel: "face down" }, "?");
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
  const aside = Object.entries(seat.side_bets ?? {}).map(([name, stake]) => (seat.chips == null ? name : `${name} for ${chips(stake)}`));
  const drawn = seat.hands.map((one) => {
    const outcome = evenMoney ? "even money" : one.outcome;
    return hand(seat.chips == null ? { ...one, bet: 0, outcome: [one.bet > 1 && "doubled", outcome].filter(Boolean).join(" · ") } : { ...one, outcome });
  });
  return [...drawn, aside.length > 0 && el("small", {}, `Side bets: ${aside.join(", ")}`)];
}
