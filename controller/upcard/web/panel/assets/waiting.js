// The changes that wait for the round to end. They are in sight on every tab.
import { act, onState } from "./api.js";
import { $, el, redraw, split, toast } from "./dom.js";
import { loadSettings } from "./settings.js";

function row({ number, text }, waitsForDeal) {
  const cancel = el("button", { ariaLabel: `Cancel: ${text}` }, "Cancel");
  cancel.onclick = async () => {
    if (!(await act("cancel", { number }))?.saved) return;
    toast("Cancelled.");
    if (!$("#game").hidden) loadSettings();
  };
  return split([el("small", {}, waitsForDeal ? "At the next deal: " : "After this round: "), text], cancel, "li");
}

function hurry() {
  const button = el("button", { onclick: () => act("hurry") }, "Do it now");
  return split(el("small", {}, "Until then the dealer can undo the last card."), button, "li");
}

onState(({ waiting, waits_for_deal }) => {
  redraw($("#waiting"), [waiting, waits_for_deal], () => {
    const rows = waiting.map((change) => row(change, waits_for_deal));
    return waits_for_deal ? [...rows, hurry()] : rows;
  });
});
