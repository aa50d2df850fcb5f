// The Game tab: a form for the settings in table.toml. The table does the checking.
import { call } from "./api.js";
import { $, el, split, toast } from "./dom.js";

let form;
const inputs = new Map();

function control({ key, value, choices }) {
  if (typeof value === "boolean") return el("input", { type: "checkbox" });
  if (choices) return el("select", {}, ...choices.map((choice) => el("option", {}, String(choice))));
  return el("input", { inputMode: ["chips.bets", "chips.rebuys"].includes(key) ? "text" : "decimal" });
}

const asText = (value) => [value].flat().join(", ");

function put(input, value) {
  if (input.type === "checkbox") input.checked = value;
  else input.value = asText(value);
}

// A text box goes as it was typed, for the table to read or to refuse.
function read({ key, choices }) {
  const input = inputs.get(key);
  if (input.type === "checkbox") return input.checked;
  return choices ? choices[input.selectedIndex] : input.value.trim();
}

const changed = (field) => String(read(field)) !== asText(field.value);

// For the rules as they stand in the form, saved or not. One request at a time, the newest last.
let calculating = Promise.resolve();
let newest = 0;
function showEdge() {
  const turn = ++newest;
  $("#edge").textContent = "House edge: working it out…";
  calculating = calculating.then(async () => {
    if (turn !== newest) return;
    const rules = form.fields.filter(({ key }) => key.startsWith("rules.")).map((field) => [field.key.slice(6), read(field)]);
    const text = await call("edge", Object.fromEntries(rules), 120).then(
      ({ edge_percent }) => `House edge with best play: ${edge_percent.toFixed(2)}%`,
      (error) => error.message,
    );
    if (turn === newest) $("#edge").textContent = text;
  });
}

$("#fields").onchange = showEdge;

function show(answer, unsaved = new Map()) {
  form = answer;
  Object.assign($("#problem"), { textContent: form.problem, hidden: !form.problem });
  const rows = form.fields.map((field) => {
    inputs.set(field.key, control(field));
    put(inputs.get(field.key), unsaved.get(field.key) ?? field.value);
    return split(field.label, inputs.get(field.key), "label");
  });
  $("#fields").replaceChildren(...rows);
  inputs.get("rules.preset").onchange = ({ target }) => {
    for (const [rule, value] of Object.entries(form.presets[target.value])) put(inputs.get(`rules.${rule}`), value);
  };
  showEdge();
}

export async function loadSettings() {
  const answer = await call("settings");
  show(answer, new Map(form?.fields.filter(changed).map((field) => [field.key, read(field)])));
}

$("#settings").onsubmit = async (event) => {
  event.preventDefault();
  if (!form) return toast("The settings have not loaded. Open this tab again.", true);
  // A new preset moves every rule that the file leaves unsaid, so then all of them are sent.
  const newPreset = changed(form.fields.find(({ key }) => key === "rules.preset"));
  const sent = form.fields.filter((field) => changed(field) || (newPreset && field.key.startsWith("rules.")));
  if (!sent.length) return toast("Nothing has been changed.");
  try {
    show(await call("settings", Object.fromEntries(sent.map((field) => [field.key, read(field)]))));
    toast("Saved. It starts with the next round.");
  } catch (error) {
    toast(error.message, true);
  }
};
