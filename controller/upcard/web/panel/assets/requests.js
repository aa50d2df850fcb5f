// What guests ask of a host. It is one list, on every tab.
//
// A tap must answer the request that the host has read. So a request that goes keeps its place
// for a moment, and one that has just appeared or moved cannot be answered yet.
/** @import { AskerRow, RequestRow } from "types/panel" */
import { act } from "./actions.js";
import { call, onState, showError } from "./api.js";
import { $, el, redraw } from "./dom.js";

/** @typedef {{label: string, denies: boolean, send: () => Promise<unknown>}} Answer */
/** @typedef {{key: string, text: string, answers: Answer[]}} Request */

const LINGERS = 1500; // milliseconds
const SETTLES = 1000;
const list = $("#requests");
const bar = $("#requests-bar");
/** @type {Map<string, Row>} */
const rows = new Map(); // by key, in the order shown

class Row {
  #key;
  #buttons;
  #place = { top: Number.NaN, height: Number.NaN };
  #isSettled = false;
  #isSending = false;
  #settling = 0; // timers
  #leaving = 0;

  /** @param {Request} request */
  constructor(request) {
    this.#key = request.key;
    this.#buttons = request.answers.map((answer) => this.#button(answer));
    const buttons = el("div", { className: "row" }, ...this.#buttons);
    this.element = el("li", {}, el("p", {}, request.text), buttons);
  }

  stay() {
    clearTimeout(this.#leaving);
    this.#leaving = 0;
    this.#showButtons();
  }

  leaveSoon() {
    if (!this.#leaving) this.#leaving = setTimeout(() => removeRow(this.#key), LINGERS);
    this.#showButtons();
  }

  holdIfMoved() {
    const { top, height } = this.element.getBoundingClientRect();
    if (top === this.#place.top && height === this.#place.height) return;
    this.#place = { top, height };
    this.#isSettled = false;
    this.#showButtons();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      this.#isSettled = true;
      this.#showButtons();
    }, SETTLES);
  }

  /** @param {Answer} answer */
  #button(answer) {
    const button = el("button", { className: answer.denies ? "danger" : "" }, answer.label);
    button.onclick = async () => {
      this.#isSending = true;
      this.#showButtons();
      await answer.send();
      this.#isSending = false;
      this.#showButtons();
    };
    return button;
  }

  #showButtons() {
    const isGone = Boolean(this.#leaving);
    const isOpen = this.#isSettled && !this.#isSending && !isGone;
    for (const button of this.#buttons) button.disabled = !isOpen;
    this.element.classList.toggle("gone", isGone);
  }
}

/**
 * @param {RequestRow} request
 * @returns {Request}
 */
function ofGuest({ number, text, answers }) {
  return {
    key: `table ${number} ${text}`,
    text,
    answers: answers.map(({ reply, label }) => ({
      label,
      denies: reply === "deny",
      send: () => act({ action: "reply", number, reply }),
    })),
  };
}

/**
 * @param {AskerRow} asker
 * @returns {Request}
 */
function toBeHost({ id, text }) {
  /** @param {boolean} approve */
  const send = (approve) => call("host-request", { id, approve }).catch(showError);
  return {
    key: `host ${id} ${text}`,
    text,
    answers: [
      { label: "Make host", denies: false, send: () => send(true) },
      { label: "Deny", denies: true, send: () => send(false) },
    ],
  };
}

/** @param {Request} request */
function addRow(request) {
  const row = new Row(request);
  rows.set(request.key, row);
  list.append(row.element);
}

/** @param {string} key */
function removeRow(key) {
  rows.get(key)?.element.remove();
  rows.delete(key);
  bar.hidden = rows.size === 0;
  if (rows.size === 0) openOverKeypad(false);
  holdMovedRows();
}

function holdMovedRows() {
  for (const row of rows.values()) row.holdIfMoved();
}

/**
 * The Deal tab has room only for the bar, and the list opens when the dealer asks for it.
 * @param {boolean} open
 */
function openOverKeypad(open) {
  bar.ariaExpanded = String(open);
  $("#notices").classList.toggle("open", open);
  holdMovedRows();
}

/** @param {number} count */
function showCount(count) {
  bar.hidden = rows.size === 0; // it lingers too, or a Cancel would slide under the finger
  const waiting = count === 1 ? "1 request is waiting" : `${count} requests are waiting`;
  redraw(bar, waiting, () => [waiting]);
  document.title = count ? `(${count}) Upcard panel` : "Upcard panel";
}

bar.onclick = () => openOverKeypad(bar.ariaExpanded !== "true");
// The timeout lets the new tab be shown first.
addEventListener("hashchange", () => setTimeout(() => openOverKeypad(false)));

onState((state) => {
  const requests = [...state.requests.map(ofGuest), ...state.host_requests.map(toBeHost)];
  for (const request of requests) {
    if (!rows.has(request.key)) addRow(request);
  }
  for (const [key, row] of rows) {
    if (requests.some((request) => request.key === key)) row.stay();
    else row.leaveSoon();
  }
  showCount(requests.length);
  holdMovedRows();
});
