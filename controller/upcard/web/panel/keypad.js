// The Deal tab: a keypad for real cards, and the payouts. One tap on a rank keys the card; a suit before it is optional, unless a side bet is out.
// No key ever moves or gives its place to another, so a late tap cannot mean something else.
import { act, onState } from "./api.js";
import { $, card, el, hand, hands, redraw, split, who } from "./dom.js";
import { askToVoid } from "./table.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
let suit = "";
let at; // the moment in the round that the keys answer, so that a double tap keys one card

function chooseSuit(chosen) {
  suit = chosen;
  for (const button of suits) button.ariaPressed = String(button.value === suit);
}

const suits = Object.entries(SUITS).map(([value, pip]) =>
  el("button", { value, className: /[DH]/.test(value) ? "suit red" : "suit", onclick: () => chooseSuit(suit === value ? "" : value) }, pip),
);
const ranks = "A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").map((rank) =>
  el("button", {
    className: "rank",
    textContent: rank,
    onclick() {
      act("key", { card: rank + suit, at });
      chooseSuit("");
    },
  }),
);
$("#pad").prepend(...suits, ...ranks);
$("#undo").onclick = () => act("undo", { at });
$("#yes").onclick = () => act("answer", { yes: true, at });
$("#no").onclick = () => act("answer", { yes: false, at });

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

onState(({ view, dealing, can_void, blackjack_pays }) => {
  $('nav a[href="#deal"]').hidden = !dealing;
  if (!dealing) return;
  if (at !== dealing.at) chooseSuit("");
  at = dealing.at;
  $("#prompt").textContent = dealing.prompt;
  $("#note").textContent = dealing.note;
  $("#says").classList.toggle("long", dealing.prompt.length > 32 || dealing.note.length > 32);
  const paying = dealing.payouts.length > 0;
  for (const key of [...suits, ...ranks]) Object.assign(key, { disabled: !dealing.awaits_key, hidden: paying || !dealing.keypad });
  Object.assign($("#undo"), { disabled: !dealing.can_undo, hidden: !dealing.keypad });
  Object.assign($("#deal-void"), { disabled: !can_void, onclick: () => askToVoid(view.round) });
  for (const id of ["yes", "no"]) Object.assign($(`#${id}`), { textContent: dealing[id], hidden: !dealing[id] });
  [$("#answers").hidden, $("#focus").hidden] = [!dealing.yes, Boolean(dealing.yes)];
  $("#payouts").hidden = !paying;
  redraw($("#payouts"), dealing.payouts, (all) => all.map(payout));
  redraw($("#last"), dealing.last, last);
  redraw($("#focus"), [view, dealing.focus], (data) => focus(...data));
  redraw($("#dealt"), view, ({ dealer, seats }) => [
    dealer.cards.length ? el("div", { className: "place" }, "Dealer", hand(dealer)) : "",
    ...seats.filter((seat) => seat.hands.length).map((seat) => el("div", { className: "place" }, who(seat), ...hands(seat, blackjack_pays))),
  ]);
});
