// The changes that wait for the round to end. They are in sight on every tab.
import { act, onState } from "./api.js";
import { $, el, redraw, split, toast } from "./dom.js";
import { loadSettings } from "./settings.js";

function row({ number, text }) {
  const cancel = el("button", { ariaLabel: `Cancel: ${text}` }, "Cancel");
  cancel.onclick = async () => {
    if (!(await act("cancel", { number }))?.saved) return;
    toast("Cancelled.");
    if (!$("#game").hidden) loadSettings();
  };
  return split([el("small", {}, "After this round: "), text], cancel, "li");
}

onState(({ waiting }) => redraw($("#waiting"), waiting, (all) => all.map(row)));
