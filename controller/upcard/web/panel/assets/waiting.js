// The changes that wait for the round to end. They are in sight on every tab.
/** @import { WaitingRow } from "types/panel" */
import { act } from "./actions.js";
import { onState, showError } from "./api.js";
import { $, el, redraw, split } from "./dom.js";
import { loadSettings } from "./settings.js";

/** @param {WaitingRow} change */
async function cancel(change) {
  const cancelled = await act({ action: "cancel", number: change.number });
  if (cancelled && !$("#game").hidden) loadSettings().catch(showError);
}

/** @param {WaitingRow} change */
function row(change) {
  const button = el("button", { ariaLabel: `Cancel: ${change.text}` }, "Cancel");
  button.onclick = () => cancel(change);
  return split([el("small", {}, `${change.when}: `), change.text], button, "li");
}

function whyTheyWait() {
  return el("li", {}, el("small", {}, "Until then the dealer can undo the last card."));
}

$("#hurry").onclick = () => act({ action: "hurry" });

onState(({ waiting, can_hurry }) => {
  $("#hurry").hidden = !can_hurry;
  redraw($("#waiting"), { waiting, can_hurry }, () => {
    const rows = waiting.map(row);
    if (can_hurry) rows.push(whyTheyWait());
    return rows;
  });
});
