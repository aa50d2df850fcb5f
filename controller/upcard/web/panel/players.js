// The Players tab: names, seats, chips and the evening. Each change first says what it does to whose chips.
import { act, change, onState } from "./api.js";
import { $, chips, el, redraw, split, toast } from "./dom.js";

let seats = [];
let buyIn = 0;

const called = ({ name, seat }) => name || `Seat ${seat}'s guest`;
const isNobody = ({ name, played, staking, bot }) => !(name || played || staking || bot);
const realChips = () => seats[0].chips === null;
// A seat's chips are shown less its stakes while a round is in play.
const holding = (one) => (realChips() ? "" : ` with ${chips(one.chips)} chips${one.staking ? " and whatever this hand returns" : ""}`);

// What becomes of someone who gives up a seat.
function makesWay(one) {
  if (one.bot) return `${one.name} stops playing.`;
  return isNobody(one) ? "" : `${called(one)} goes on the away list${holding(one)}.`;
}

// The table refuses it if another phone has changed any of `people` while the dialog was open.
function ask(question, action, details, ...people) {
  const seen = people.map(({ player, name, seat }) => [player, name, seat ?? 0]);
  return confirm(question.filter(Boolean).join("\n")) && change(action, { ...details, seen });
}

function rename(one, name) {
  const question = one.name ? `Rename ${one.name} to ${name}?` : `Name the player at seat ${one.seat} ${name}?`;
  const same = `It is the same player${holding(one)}.${one.seat && !isNobody(one) ? " For someone else, use Leave first." : ""}`;
  return ask([question, same], "name", { player: one.player, name }, one);
}

function move(one, to) {
  const there = seats[to - 1];
  const swaps = isNobody(there) ? "" : `${called(there)} moves to seat ${one.seat}${holding(there)}.`;
  return ask([`${called(one)} moves to seat ${to}${holding(one)}.`, one.seat ? swaps : makesWay(there)], "move", { player: one.player, seat: to }, one, there);
}

function leave(one) {
  const next = realChips() || one.bot ? "" : `The next player at seat ${one.seat} starts with ${chips(buyIn)}.`;
  return ask([makesWay(one), next], "leave", { player: one.player }, one);
}

function give(one, typed, sign) {
  const amount = typed.trim();
  if (!/^[\d.,]/.test(amount)) return toast("Type how many chips first, like 250.", true);
  const question = sign ? `Take ${amount} chips from ${called(one)}?` : `Give ${called(one)} ${amount} chips?`;
  return ask([question], "chips", { player: one.player, amount: sign + amount }, one);
}

function seatChooser(ariaLabel, one) {
  const select = el("select", { ariaLabel });
  select.onchange = () => {
    const to = Number(select.value);
    select.value = "";
    move(one(), to);
  };
  return select;
}

function offerSeats(select, one) {
  const label = (there) => {
    if (isNobody(there)) return `Seat ${there.seat}`;
    return `Seat ${there.seat}: ${one.seat ? "swap with" : "in place of"} ${called(there)}`;
  };
  const options = seats.filter((there) => there.seat !== one.seat).map((there) => [there.seat, label(there)]);
  redraw(select, [["", one.seat ? "Move or swap…" : "Give a seat…"], ...options], (all) => all.map(([value, text]) => el("option", { value }, text)));
}

function seatBox(seat) {
  const one = () => seats[seat - 1];
  const name = el("input", { ariaLabel: `Seat ${seat} name`, placeholder: "Name", autocomplete: "off", required: true });
  const naming = el("form", { className: "row naming" }, name, el("button"));
  naming.onsubmit = (event) => {
    event.preventDefault();
    rename(one(), name.value.trim());
  };
  const undrawable = el("p", { className: "note undrawable" }, `The displays lack a letter of this name, and show “Seat ${seat}”.`);
  const amount = el("input", { ariaLabel: `Seat ${seat} chips`, placeholder: "Chips", inputMode: "decimal", autocomplete: "off" });
  const giver = (label, sign) =>
    el("button", {
      textContent: label,
      async onclick() {
        if (await give(one(), amount.value, sign)) amount.value = "";
      },
    });
  const giving = el("div", { className: "row giving" }, amount, giver("Give", ""), giver("Take", "-"));
  const leaving = el("button", { className: "leave", ariaLabel: `Seat ${seat} leaves`, onclick: () => leave(one()) }, "Leave");
  const coach = el("select", { ariaLabel: `Seat ${seat} coach`, className: "coach" }, ...["off", "hint", "review"].map((value) => el("option", { value }, `Coach: ${value}`)));
  coach.onchange = () => act("coach", { seat, coach: coach.value });
  const moving = el("div", { className: "row moving" }, seatChooser(`Move seat ${seat}`, one), leaving);
  return el("div", { className: "box", id: `seat-${seat}` }, split(`Seat ${seat}`, el("strong")), naming, undrawable, giving, moving, el("p", { className: "row" }, coach));
}

function showSeat(one) {
  const part = (selector) => $(`#seat-${one.seat} ${selector}`);
  part("strong").textContent = realChips() ? "" : `${chips(one.chips)} chips`;
  part(".split span").textContent = `Seat ${one.seat}${one.bot ? " (computer)" : ""}`;
  part(".naming").hidden = one.bot;
  part(".naming button").textContent = one.name ? "Rename" : "Set name";
  part(".undrawable").hidden = !one.undrawable;
  part(".giving").hidden = realChips();
  part(".leave").disabled = isNobody(one);
  offerSeats(part(".moving select"), one);
  const coach = part(".coach");
  if (coach.dataset.was !== one.coach) coach.value = coach.dataset.was = one.coach;
  // Only a real change of player or name may overwrite what is being typed.
  const [name, who] = [part(".naming input"), `${one.player} ${one.name}`];
  if (name.dataset.was !== who) [name.value, name.dataset.was] = [one.name, who];
}

function awayRow(one) {
  const chooser = seatChooser(`Seat ${one.name}`, () => one);
  offerSeats(chooser, one);
  const renaming = el("button", { ariaLabel: `Rename ${one.name}` }, "Rename");
  renaming.onclick = () => {
    const name = prompt(`A new name for ${one.name}, who keeps the same chips:`, one.name);
    if (name !== null) change("name", { player: one.player, name });
  };
  return el("li", { className: "box" }, split(one.name, el("strong", {}, realChips() ? "" : `${chips(one.chips)} chips`)), el("div", { className: "row moving" }, chooser, renaming));
}

onState(({ view, players, away, can_void, buy_in }) => {
  seats = view.seats.map((seat, i) => ({ ...seat, ...players[i], staking: can_void && seat.hands.length > 0 }));
  buyIn = buy_in;
  redraw($("#seats"), seats.map(({ seat }) => seat), (all) => all.map(seatBox));
  seats.forEach(showSeat);
  const seated = seats.map((one) => [called(one), isNobody(one)]);
  redraw($("#away"), { away, seated }, () => (away.length ? away.map(awayRow) : [el("li", { className: "note" }, "Nobody")]));
});

$("#new-evening").onclick = () =>
  ask(["Start a new evening?", "Everyone's chips go back to a fresh buy-in, and the away list is emptied. The history is kept."], "new-evening");
