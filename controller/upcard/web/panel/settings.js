// The Game tab: a form for the settings in table.toml. The table does the checking.
import { call } from "./api.js";
import { $, el, split, toast } from "./dom.js";

let form;
const inputs = new Map();

function control({ value, choices }) {
  if (typeof value === "boolean") return el("input", { type: "checkbox" });
  if (choices) return el("select", {}, ...choices.map((choice) => el("option", {}, String(choice))));
  return el("input", { inputMode: Array.isArray(value) ? "text" : "decimal" });
}

function put(input, value) {
  if (input.type === "checkbox") input.checked = value;
  else input.value = [value].flat().join(", ");
}

function read({ key, value, choices }) {
  const input = inputs.get(key);
  // What is no plain number goes as typed, for the table to name in its refusal.
  const number = (text) => (/^\s*(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : text);
  if (input.type === "checkbox") return input.checked;
  if (choices) return choices[input.selectedIndex];
  // "1,000" is one bet written with a comma, not a bet of 1 and a bet of 000.
  if (Array.isArray(value)) return input.value.split(/,(?!000)\s*|\s+/).filter(Boolean).map(number);
  return number(input.value.replace(/^0,(\d+)$/, "0.$1"));
}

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

function show(answer) {
  form = answer;
  const rows = form.fields.map((field) => {
    inputs.set(field.key, control(field));
    put(inputs.get(field.key), field.value);
    return split(field.label, inputs.get(field.key), "label");
  });
  $("#fields").replaceChildren(...rows);
  inputs.get("rules.preset").onchange = ({ target }) => {
    for (const [rule, value] of Object.entries(form.presets[target.value])) put(inputs.get(`rules.${rule}`), value);
  };
  showEdge();
}

export const loadSettings = () => call("settings").then(show);

$("#settings").onsubmit = async (event) => {
  event.preventDefault();
  const changed = (field) => JSON.stringify(read(field)) !== JSON.stringify(field.value);
  // A new preset moves every rule that the file leaves unsaid, so then all of them are sent.
  const newPreset = changed(form.fields.find(({ key }) => key === "rules.preset"));
  const sent = form.fields.filter((field) => changed(field) || (newPreset && field.key.startsWith("rules.")));
  try {
    show(await call("settings", Object.fromEntries(sent.map((field) => [field.key, read(field)]))));
    toast("Saved. It starts with the next round.");
  } catch (error) {
    toast(error.message, true);
  }
};
