// The Players tab: names, seats, chips and the evening.
import { act, change, onState } from "./api.js";
import { $, chips, counted, el, redraw, split } from "./dom.js";
import { called, give, isNobody, leave, move, newEvening, rename, seats } from "./people.js";

const realChips = () => seats[0].chips === null;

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
  const coach = el("select", { ariaLabel: `Seat ${seat} coach`, className: "coach" }, ...["off", "hint", "review", "count"].map((value) => el("option", { value }, `Coach: ${value}`)));
  coach.onchange = () => act("coach", { seat, coach: coach.value });
  const moving = el("div", { className: "row moving" }, seatChooser(`Move seat ${seat}`, one), leaving);
  return el("div", { className: "box", id: `seat-${seat}` }, split([`Seat ${seat}`, el("span", { className: "tag" })], el("strong")), naming, undrawable, giving, moving, el("p", { className: "row" }, coach), el("p", { className: "note record" }));
}

function record({ decisions, accuracy, streak, cost, missed, practised, practised_right }) {
  return [
    decisions && `${accuracy}% right of ${counted(decisions, "decision")}, with a streak of ${streak}. Mistakes have cost ${chips(cost)}.`,
    practised && `Practice: ${practised_right} right of ${practised}.`,
    missed.length && `Missed most, in play or practice: ${missed.join("; ")}.`,
  ].filter(Boolean).join(" ");
}

function showSeat(one) {
  const part = (selector) => $(`#seat-${one.seat} ${selector}`);
  part("strong").textContent = realChips() ? "" : `${chips(one.chips)} ${one.entry ? "tournament chips" : "chips"}`;
  const kind = one.bot ? "computer" : one.on_phone ? "on a phone" : one.free_for_phone ? "free for a phone" : "";
  Object.assign(part(".tag"), { textContent: kind, hidden: !kind });
  part(".naming").hidden = one.bot;
  part(".naming button").textContent = one.name ? "Rename" : "Set name";
  part(".undrawable").hidden = !one.undrawable;
  part(".giving").hidden = realChips();
  part(".leave").disabled = isNobody(one);
  offerSeats(part(".moving select"), one);
  part(".record").textContent = record(one.record);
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

onState(({ away, tournament }) => {
  $("#two-kinds").hidden = !tournament;
  redraw($("#seats"), seats.map(({ seat }) => seat), (all) => all.map(seatBox));
  seats.forEach(showSeat);
  const seated = seats.map((one) => [called(one), isNobody(one)]);
  redraw($("#away"), { away, seated }, () => (away.length ? away.map(awayRow) : [el("li", { className: "note" }, "Nobody")]));
});

$("#new-evening").onclick = newEvening;
