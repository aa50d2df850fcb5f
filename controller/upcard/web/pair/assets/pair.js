// /pair: takes the host code from a QR code's link, and follows a request until it is answered.
/** @import { PairingStatus } from "types/pair" */
import { find } from "/static/dom.js";

const ASK_EVERY = 1000; // milliseconds
const PATIENCE = 5000;
const page = document.body.dataset;

// The code is after the #, which a browser sends to no server and puts in no Referer.
function takeCode() {
  if (!location.hash) return false;
  find("[name=code]", HTMLInputElement).value = location.hash.slice(1);
  document.body.classList.add("scanned");
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

function hasAsked() {
  return page.status === "waiting" || page.status === "denied";
}

/** @param {PairingStatus} answer */
function show({ status }) {
  const hasLapsed = status === "new" && page.status === "waiting";
  page.status = hasLapsed ? "lapsed" : status;
}

async function follow() {
  try {
    const response = await fetch("/pair/status", { signal: AbortSignal.timeout(PATIENCE) });
    show(await response.json());
  } catch {
    // The table may be restarting, so the next try is made as usual.
  }
  if (page.status === "host") location.replace("/panel");
  else if (hasAsked()) setTimeout(follow, ASK_EVERY);
}

addEventListener("hashchange", takeCode);
const scanned = takeCode();
if (page.status === "host" && !scanned) location.replace("/panel");
if (hasAsked()) follow();
