// The Deal tab: a keypad for real cards. One tap on a rank keys the card; a suit before it is optional.
import { act, onState } from "./api.js";
import { $, el, hand, redraw, who } from "./dom.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
let suit = "";
let at; // the moment in the round that the keys answer, so that a double tap keys one card

function chooseSuit(chosen) {
  suit = chosen;
  for (const button of $("#suits").children) button.ariaPressed = String(button.value === suit);
}

$("#suits").append(
  ...Object.entries(SUITS).map(([value, pip]) =>
    el("button", { value, className: /[DH]/.test(value) ? "red" : "", onclick: () => chooseSuit(suit === value ? "" : value) }, pip),
  ),
);
$("#ranks").prepend(
  ..."A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").map((rank) =>
    el("button", {
      className: "rank",
      textContent: rank,
      onclick() {
        act("key", { card: rank + suit, at });
        chooseSuit("");
      },
    }),
  ),
);
$("#undo").onclick = () => act("undo", { at });
$("#yes").onclick = () => act("answer", { yes: true, at });
$("#no").onclick = () => act("answer", { yes: false, at });

function prompt({ view, dealing }) {
  if (view.pause) return view.pause;
  if (dealing.hole) return dealing.awaits_key ? "Turn the hole card, and key it" : "Hole card";
  if (view.card_for) return `Card for ${view.card_for}`;
  return view.phase === "playing" ? "A player is deciding" : "Waiting for bets";
}

onState((state) => {
  const { view, dealing } = state;
  $('nav a[href="#deal"]').hidden = !dealing;
  if (!dealing) return;
  at = dealing.at;
  $("#prompt").textContent = prompt(state);
  for (const button of document.querySelectorAll(".rank")) button.disabled = !dealing.awaits_key;
  $("#undo").disabled = !dealing.can_undo;
  for (const id of ["yes", "no"]) Object.assign($(`#${id}`), { textContent: dealing[id], hidden: !dealing[id] });
  $("#suits").hidden = Boolean(dealing.yes);
  redraw($("#dealt"), view, ({ dealer, seats }) => [
    el("div", { className: "place" }, "Dealer", hand(dealer)),
    ...seats.filter((seat) => seat.hands.length).map((seat) => el("div", { className: "place" }, who(seat), ...seat.hands.map(hand))),
  ]);
});
