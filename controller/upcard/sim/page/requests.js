// The link to the panel says how many requests wait there, for a host who is watching the felt.
/** @import { RequestCount } from "types/sim" */
import { $ } from "/static/dom.js";
import { follow } from "/static/live.js";

const link = $("header a");
let ofTable = 0;
let toBeHosts = 0;

function show() {
  const count = ofTable + toBeHosts;
  const requests = count === 1 ? "1 request" : `${count} requests`;
  link.textContent = count ? requests : "Panel";
  link.classList.toggle("asking", count > 0);
  document.title = count ? `(${count}) Upcard` : "Upcard";
}

/** @param {number} count */
export function showRequests(count) {
  ofTable = count;
  show();
}

/** @param {RequestCount} state */
function showHostRequests(state) {
  toBeHosts = state.count;
  show();
}

follow("/panel/api/host-request-count", showHostRequests, () => showHostRequests({ count: 0 }));
