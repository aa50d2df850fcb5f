// The Phones tab's switches. They are kept in table.toml.
import { call, onState } from "./api.js";
import { toast } from "./dom.js";

const switches = document.querySelectorAll("#locks input");
let locks = {};

for (const input of switches) {
  input.onchange = async () => {
    const on = input.checked;
    try {
      const { waiting } = await call("lock", { lock: input.name, on });
      const later = waiting.length && input.name === "lock_new_player";
      toast(`${on ? "Locked" : "Unlocked"}.${later ? " The seats' menus follow after this round." : ""}`);
    } catch (error) {
      input.checked = locks[input.name];
      toast(error.message, true);
    }
  };
}

onState((state) => {
  // Only a real change may move a switch that has just been tapped.
  for (const input of switches) if (state.locks[input.name] !== locks[input.name]) input.checked = state.locks[input.name];
  locks = state.locks;
  // With no pairing it is shown only so that it can be turned off.
  switches[0].closest("label").hidden = !state.pairs && !locks.lock_pairing;
});
