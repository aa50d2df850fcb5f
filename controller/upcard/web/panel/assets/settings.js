// The Game tab: a form for the settings in table.toml. The table says which fields there are,
// checks what they hold, and names those that are wrong.
/** @import { Edges, FormField, FormState, FormValues } from "types/settings" */
import { $, el, find, toast } from "/static/dom.js";
import { call, load, Refusal, showError } from "./api.js";
import { split } from "./dom.js";

/**
 * @typedef {FormField["value"]} Value
 * @typedef {{ element: HTMLElement, read: () => Value, put: (value: Value) => void }} Control
 * @typedef {{ field: FormField, control: Control, saved: Value }} Row
 */

const PRESET = "rules.preset";
const EDGE_SECONDS = 120;

/** @type {Map<string, Row>} */
const rows = new Map();

/** @returns {Control} */
function switchControl() {
  const box = el("input", { type: "checkbox" });
  return {
    element: box,
    read: () => box.checked,
    put(value) {
      box.checked = value === true;
    },
  };
}

/** @type {(field: FormField) => Control} */
function oneOfControl({ choices }) {
  const select = el("select", {}, ...choices.map(({ title }) => el("option", {}, title)));
  return {
    element: select,
    read: () => choices[select.selectedIndex].value,
    put(value) {
      select.selectedIndex = choices.findIndex((choice) => choice.value === value);
    },
  };
}

/** @type {(field: FormField) => Control} */
function anyOfControl({ label, choices }) {
  const options = choices.map((choice) => ({ ...choice, box: el("input", { type: "checkbox" }) }));
  const labels = options.map(({ title, box }) => el("label", {}, title, box));
  return {
    element: el("fieldset", { ariaLabel: label }, ...labels),
    read: () => options.filter(({ box }) => box.checked).map(({ value }) => value),
    put(chosen) {
      for (const { value, box } of options) {
        box.checked = Array.isArray(chosen) && chosen.includes(value);
      }
    },
  };
}

/**
 * Its value goes as it was typed, for the table to read or to refuse.
 * @type {(field: FormField) => Control}
 */
function textControl({ control }) {
  const input = el("input", { inputMode: control === "number" ? "decimal" : "text" });
  return {
    element: input,
    read: () => input.value.trim(),
    put(value) {
      input.value = Array.isArray(value) ? value.join(", ") : String(value);
    },
  };
}

/** @type {Record<FormField["control"], (field: FormField) => Control>} */
const CONTROLS = {
  switch: switchControl,
  "one-of": oneOfControl,
  "any-of": anyOfControl,
  number: textControl,
  text: textControl,
};

/** @param {Row} row */
const isRule = ({ field }) => field.key.startsWith("rules.");

/** @param {Row} row */
const isChanged = ({ control, saved }) => String(control.read()) !== String(saved);

/** @type {(isWanted: (row: Row) => boolean) => FormValues} */
function valuesOf(isWanted) {
  const wanted = [...rows.values()].filter(isWanted);
  const entries = wanted.map(({ field, control }) => [field.key, control.read()]);
  return { values: Object.fromEntries(entries) };
}

/** @param {Edges} edges */
function describeEdges({ edge_percent, side_bets }) {
  const lines = [`House edge with best play: ${edge_percent.toFixed(2)}%`];
  for (const bet of side_bets) {
    const warning = bet.edge_percent < 0 ? ". Warning: it favours the player" : "";
    lines.push(`${bet.title}: ${bet.edge_percent.toFixed(2)}%${warning}`);
  }
  return lines.join("\n");
}

let calculating = Promise.resolve();
let newestTurn = 0;

// For the rules as they stand in the form, saved or not. One request at a time, the newest last.
function showEdge() {
  newestTurn += 1;
  const turn = newestTurn;
  $("#edge").textContent = "House edge: working it out…";
  calculating = calculating.then(async () => {
    if (turn !== newestTurn) return;
    const asked = call("edge", valuesOf(isRule), EDGE_SECONDS);
    const text = await asked.then(describeEdges, (error) => error.message);
    if (turn === newestTurn) $("#edge").textContent = text;
  });
}

/** @type {(selector: string, text: string) => void} */
function showBanner(selector, text) {
  $(selector).textContent = text;
  $(selector).hidden = !text;
}

/** @type {(form: FormState, unsaved?: FormValues["values"]) => void} */
function show(form, unsaved = {}) {
  showBanner("#problem", form.problem);
  showBanner("#restart-notice", form.restart_notice);
  const groups = { first: $("#first-fields"), rules: $("#rule-fields"), other: $("#other-fields") };
  for (const group of Object.values(groups)) group.replaceChildren();
  for (const field of form.fields) {
    const control = CONTROLS[field.control](field);
    control.put(field.value);
    rows.set(field.key, { field, control, saved: control.read() });
    if (field.key in unsaved) control.put(unsaved[field.key]);
    const tag = field.control === "any-of" ? "div" : "label";
    groups[field.group].append(split(field.label, control.element, tag));
  }
  const preset = rows.get(PRESET)?.control;
  preset?.element.addEventListener("change", () => {
    const values = form.presets[String(preset.read())];
    for (const [key, value] of Object.entries(values)) rows.get(key)?.control.put(value);
  });
  showEdge();
}

export async function loadSettings() {
  const form = await load("settings");
  show(form, valuesOf(isChanged).values);
}

/**
 * The wrong fields are marked, unfolded and brought into sight.
 * @param {string[]} keys
 */
function markWrong(keys) {
  for (const [key, { control }] of rows) {
    const isWrong = keys.includes(key);
    control.element.ariaInvalid = String(isWrong);
    const fold = control.element.closest("details");
    if (isWrong && fold) fold.open = true;
  }
  document.querySelector('#fields [aria-invalid="true"]')?.closest(".split")?.scrollIntoView();
}

async function save() {
  const preset = rows.get(PRESET);
  if (!preset) return toast("The settings have not loaded. Open this tab again.", true);
  // A new preset moves every rule that the file leaves unsaid, so then all of them are sent.
  const sent = valuesOf((row) => isChanged(row) || (isRule(row) && isChanged(preset)));
  try {
    const saved = await call("settings", sent);
    show(saved.form);
    toast(`${saved.message} ${saved.form.restart_notice}`.trim());
  } catch (error) {
    markWrong(error instanceof Refusal ? error.fields : []);
    showError(error);
  }
}

$("#fields").onchange = ({ target }) => {
  if (!(target instanceof Element)) return;
  const rules = [...rows.values()].filter(isRule);
  if (rules.some(({ control }) => control.element.contains(target))) showEdge();
};

$("#fields").oninput = ({ target }) => {
  if (target instanceof Element) target.ariaInvalid = "false";
};

find("#settings", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  save();
};
