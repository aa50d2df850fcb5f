// What guests ask of a host. It is one list, on every tab.
//
// A tap must answer the request that the host has read. So a request that goes keeps its place
// for a moment, and one that has just appeared or moved cannot be answered yet.
import { act, call, onState } from "./api.js";
import { $, el, redraw, toast } from "./dom.js";

const LINGERS = 1500; // milliseconds
const SETTLES = 1000;
const list = $("#requests");
const bar = $("#requests-bar");
const rows = new Map(); // by key, in the order shown

async function answerHostRequest(action, id) {
  try {
    return await call("host-request", { action, id });
  } catch (error) {
    toast(error.message, true);
  }
}

function allRequests({ requests = [], host_requests }) {
  const ofTable = requests.map((one) => ({ ...one, key: `table ${one.number} ${one.text}`, send: (action) => act(action, { number: one.number }) }));
  const ofHosts = host_requests.map((one) => ({ ...one, key: `host ${one.id} ${one.text}`, send: (action) => answerHostRequest(action, one.id) }));
  return [...ofTable, ...ofHosts];
}

function showButtons(row) {
  const open = row.settled && !row.sending && !row.leaving;
  for (const button of row.element.querySelectorAll("button")) button.disabled = !open;
  row.element.classList.toggle("gone", Boolean(row.leaving));
}

function addRow({ key, text, answers, send }) {
  const row = { settled: false, sending: false };
  async function answer(action) {
    row.sending = true;
    showButtons(row);
    await send(action);
    row.sending = false;
    showButtons(row);
  }
  const buttons = answers.map(({ action, label }) => el("button", { className: action === "deny" ? "danger" : "", onclick: () => answer(action) }, label));
  row.element = el("li", {}, el("p", {}, text), el("div", { className: "row" }, ...buttons));
  rows.set(key, row);
  list.append(row.element);
}

function removeRow(key) {
  rows.get(key).element.remove();
  rows.delete(key);
  bar.hidden = !rows.size;
  if (!rows.size) openOverKeypad(false);
  holdMovedRows();
}

function holdMovedRows() {
  for (const row of rows.values()) {
    const { top, height } = row.element.getBoundingClientRect();
    if (top === row.top && height === row.height) continue;
    Object.assign(row, { top, height, settled: false });
    clearTimeout(row.settling);
    row.settling = setTimeout(() => {
      row.settled = true;
      showButtons(row);
    }, SETTLES);
    showButtons(row);
  }
}

// The Deal tab has room only for the bar, and the list opens when the dealer asks for it.
function openOverKeypad(open) {
  bar.ariaExpanded = String(open);
  $("#notices").classList.toggle("open", open);
  holdMovedRows();
}

bar.onclick = () => openOverKeypad(bar.ariaExpanded !== "true");
addEventListener("hashchange", () => setTimeout(openOverKeypad, 0, false)); // once the tab is shown

onState((state) => {
  const requests = allRequests(state);
  for (const one of requests) if (!rows.has(one.key)) addRow(one);
  for (const [key, row] of rows) {
    if (requests.some((one) => one.key === key)) {
      clearTimeout(row.leaving);
      row.leaving = null;
    } else {
      row.leaving ??= setTimeout(removeRow, LINGERS, key);
    }
    showButtons(row);
  }
  const count = requests.length;
  bar.hidden = !rows.size; // it lingers too, or a Cancel would slide under the finger
  redraw(bar, count, () => [count === 1 ? "1 request is waiting" : `${count} requests are waiting`]);
  document.title = count ? `(${count}) Upcard panel` : "Upcard panel";
  holdMovedRows();
});
