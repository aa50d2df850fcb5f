// The Players tab: names, chips and the evening.
import { act, onState } from "./api.js";
import { $, chips, el, redraw, split, toast } from "./dom.js";

function seatBox(seat) {
  const name = el("input", { ariaLabel: `Seat ${seat} name`, placeholder: "Name", autocomplete: "off" });
  name.setAttribute("list", "names");
  const naming = el("form", { className: "row" }, name, el("button", {}, "Set name"));
  naming.onsubmit = async (event) => {
    event.preventDefault();
    if (await act("name", { seat, name: name.value })) toast("Done.");
  };
  const amount = el("input", { ariaLabel: `Seat ${seat} chips`, placeholder: "Chips", type: "number", min: 0, step: "any" });
  const mover = (label, sign) =>
    el("button", {
      textContent: label,
      async onclick() {
        if (!(amount.valueAsNumber > 0)) return toast("Type how many chips first.", true);
        if (await act("chips", { seat, amount: sign * amount.valueAsNumber })) amount.value = "";
      },
    });
  const moving = el("div", { className: "row" }, amount, mover("Give", 1), mover("Take", -1));
  const coach = el("select", { ariaLabel: `Seat ${seat} coach` }, ...["off", "hint", "review"].map((value) => el("option", { value }, `Coach: ${value}`)));
  coach.onchange = () => act("coach", { seat, coach: coach.value });
  return el("div", { className: "box", id: `seat-${seat}` }, split(`Seat ${seat}`, el("strong")), naming, moving, el("p", { className: "row" }, coach));
}

onState(({ view, away }) => {
  redraw($("#seats"), view.seats.map(({ seat }) => seat), (seats) => seats.map(seatBox));
  for (const seat of view.seats) {
    $(`#seat-${seat.seat} strong`).textContent = seat.chips === null ? "" : `${chips(seat.chips)} chips`;
    $(`#seat-${seat.seat} .split span`).textContent = `Seat ${seat.seat}${seat.bot ? " (computer)" : ""}`;
    $(`#seat-${seat.seat} div.row`).hidden = seat.chips === null;
    const coach = $(`#seat-${seat.seat} select`);
    if (coach.dataset.was !== seat.coach) coach.value = coach.dataset.was = seat.coach;
    // Only a real change of name may overwrite what is being typed.
    const name = $(`#seat-${seat.seat} input`);
    if (name.defaultValue !== seat.name) name.value = name.defaultValue = seat.name;
  }
  redraw($("#names"), away, (all) => all.map(({ name }) => el("option", { value: name })));
  redraw($("#away"), away, (all) =>
    all.length ? all.map((one) => split(one.name, chips(one.chips), "li")) : [el("li", { className: "note" }, "Nobody")],
  );
});

$("#new-evening").onclick = () =>
  confirm("Start a new evening? Everyone goes back to a fresh buy-in. The history is kept.") && act("new-evening");
