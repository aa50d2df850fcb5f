// The Players tab's queue: guests who wait for a seat, and freeing one for the next of them.
import { onState } from "./api.js";
import { $, el, redraw, split } from "./dom.js";
import { called, clearQueue, dequeue, isNobody, leave, nextInQueue, seats } from "./people.js";

const chooser = $("#let-in select");
chooser.onchange = () => {
  const one = seats[chooser.value - 1];
  chooser.value = "";
  leave(one);
};

$("#clear-queue").onclick = clearQueue;

export const remover = (guest) => el("button", { className: "danger", ariaLabel: `Remove ${guest.name}`, onclick: () => dequeue(guest) }, "Remove");

onState(({ queue }) => {
  $("#queueing").hidden = !queue.length;
  redraw($("#queue"), queue, (all) => all.map((guest, i) => split(`${i + 1}. ${guest.name}`, remover(guest), "li")));
  const taken = seats.filter((one) => one.takes_phone && !one.free_for_phone && !isNobody(one));
  const options = [["", "Let the next guest in…"], ...taken.map((one) => [one.seat, `Seat ${one.seat}: in place of ${called(one)}`])];
  redraw(chooser, options, (all) => all.map(([value, text]) => el("option", { value }, text)));
  $("#let-in").hidden = !nextInQueue() || !taken.length;
  $("#queue-note").textContent = nextInQueue() ? "When a phone's seat is freed, the first in the queue takes it." : "They get their seats when this round ends.";
});
