// The Game tab: a form for the settings in table.toml. The table does the checking.
import { call } from "./api.js";
import { $, el, split, toast } from "./dom.js";

const FIRST = ["rules.preset", "chips.bets", "table.betting_time", "table.turn_timeout", "table.card_pace", "table.results_pause"];

let form;
const inputs = new Map();

function control({ key, value, choices }) {
  if (typeof value === "boolean") return el("input", { type: "checkbox" });
  if (choices && Array.isArray(value)) return el("fieldset", {}, ...choices.map((value) => el("label", {}, form.titles[value], el("input", { type: "checkbox", value }))));
  if (choices) return el("select", {}, ...choices.map((choice) => el("option", {}, String(choice))));
  return el("input", { inputMode: ["chips.bets", "chips.rebuys"].includes(key) ? "text" : "decimal" });
}

const asText = (value) => [value].flat().join(", ");

function put(input, value) {
  if (input.type === "checkbox") input.checked = value;
  else if (input.type === "fieldset") for (const box of input.elements) box.checked = value.includes(box.value);
  else input.value = asText(value);
}

// A text box goes as it was typed, for the table to read or to refuse.
function read({ key, choices }) {
  const input = inputs.get(key);
  if (input.type === "checkbox") return input.checked;
  if (input.type === "fieldset") return [...input.elements].filter((box) => box.checked).map((box) => box.value);
  return choices ? choices[input.selectedIndex] : input.value.trim();
}

const isRule = ({ key }) => key.startsWith("rules.");
const changed = (field) => asText(read(field)) !== asText(field.choices && Array.isArray(field.value) ? field.choices.filter((one) => field.value.includes(one)) : field.value);

const sideBetsEdge = ([name, edge]) => `${form.titles[name]}: ${edge.toFixed(2)}%${edge < 0 ? ". Warning: it favours the player" : ""}`;

// For the rules as they stand in the form, saved or not. One request at a time, the newest last.
let calculating = Promise.resolve();
let newest = 0;
function showEdge() {
  const turn = ++newest;
  $("#edge").textContent = "House edge: working it out…";
  calculating = calculating.then(async () => {
    if (turn !== newest) return;
    const rules = form.fields.filter(isRule).map((field) => [field.key.slice(6), read(field)]);
    const text = await call("edge", Object.fromEntries(rules), 120).then(
      ({ edge_percent, side_bets }) => [`House edge with best play: ${edge_percent.toFixed(2)}%`, ...Object.entries(side_bets).map(sideBetsEdge)].join("\n"),
      (error) => error.message,
    );
    if (turn === newest) $("#edge").textContent = text;
  });
}

$("#fields").onchange = showEdge;

function show(answer, unsaved = new Map()) {
  form = answer;
  Object.assign($("#problem"), { textContent: form.problem, hidden: !form.problem });
  const row = (field) => {
    inputs.set(field.key, control(field));
    put(inputs.get(field.key), unsaved.get(field.key) ?? field.value);
    const isGroup = inputs.get(field.key).type === "fieldset";
    if (isGroup) inputs.get(field.key).ariaLabel = field.label;
    return split(field.label, inputs.get(field.key), isGroup ? "div" : "label");
  };
  const folded = form.fields.filter(({ key }) => !FIRST.includes(key));
  $("#first-fields").replaceChildren(...FIRST.map((key) => row(form.fields.find((field) => field.key === key))));
  $("#rule-fields").replaceChildren(...folded.filter(isRule).map(row));
  $("#other-fields").replaceChildren(...folded.filter((field) => !isRule(field)).map(row));
  inputs.get("rules.preset").onchange = ({ target }) => {
    for (const [rule, value] of Object.entries(form.presets[target.value])) put(inputs.get(`rules.${rule}`), value);
  };
  showEdge();
}

export async function loadSettings() {
  const answer = await call("settings");
  show(answer, new Map(form?.fields.filter(changed).map((field) => [field.key, read(field)])));
}

// Each line of a refusal starts with its fields' labels. Those are marked, unfolded and brought into sight.
function showMistakes(message) {
  const named = message.split("\n").flatMap((line) => line.split(": ")[0].split(", "));
  for (const { key, label } of form.fields) inputs.get(key).ariaInvalid = String(named.includes(label));
  for (const fold of document.querySelectorAll('#fields details:has([aria-invalid="true"])')) fold.open = true;
  $('#fields [aria-invalid="true"]')?.closest(".split").scrollIntoView();
  toast(message, true);
}

$("#fields").oninput = ({ target }) => (target.ariaInvalid = "false");

$("#settings").onsubmit = async (event) => {
  event.preventDefault();
  if (!form) return toast("The settings have not loaded. Open this tab again.", true);
  // A new preset moves every rule that the file leaves unsaid, so then all of them are sent.
  const newPreset = changed(form.fields.find(({ key }) => key === "rules.preset"));
  const sent = form.fields.filter((field) => changed(field) || (newPreset && isRule(field)));
  if (!sent.length) return toast("Nothing has been changed.");
  try {
    show(await call("settings", Object.fromEntries(sent.map((field) => [field.key, read(field)]))));
    toast("Saved. It starts with the next round.");
  } catch (error) {
    showMistakes(error.message);
  }
};
