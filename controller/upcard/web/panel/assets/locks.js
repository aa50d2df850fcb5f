// The Phones tab's switches. They are kept in table.toml.
/** @import { Locks } from "types/panel" */
import { call, onState, showError } from "./api.js";
import { $, find, toast } from "./dom.js";

/** @param {keyof Locks} lock */
function connectSwitch(lock) {
  const input = find(`#locks [name=${lock}]`, HTMLInputElement);
  let isLocked = false;

  input.onchange = async () => {
    try {
      const done = await call("lock", { lock, on: input.checked });
      toast(done.says);
    } catch (error) {
      input.checked = isLocked;
      showError(error);
    }
  };

  onState(({ phones }) => {
    // Only a real change may move a switch that has just been tapped.
    if (phones.locks[lock] === isLocked) return;
    isLocked = phones.locks[lock];
    input.checked = isLocked;
  });
}

connectSwitch("lock_pairing");
connectSwitch("lock_new_player");

onState(({ phones }) => {
  // With no pairing it is shown only so that it can be turned off.
  $("#pairing-lock").hidden = !phones.pairs && !phones.locks.lock_pairing;
});
