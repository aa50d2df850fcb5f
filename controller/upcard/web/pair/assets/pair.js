// /pair: takes the host code from a QR code's link, and follows a request until it is answered.
import { $ } from "/static/dom.js";

const ASK_EVERY = 1000; // milliseconds
const page = document.body.dataset;

// The code is after the #, which a browser sends to no server and puts in no Referer.
function takeCode() {
  if (!location.hash) return false;
  $("[name=code]").value = location.hash.slice(1);
  document.body.classList.add("scanned");
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

async function follow() {
  try {
    const response = await fetch("/pair/status", { signal: AbortSignal.timeout(5000) });
    const status = await response.json();
    if (status === "host") return location.replace("/panel");
    const unanswered = status === "new" && page.status === "waiting";
    page.status = unanswered ? "lapsed" : status;
  } catch {
    // The table may be restarting, so the next try is made as usual.
  }
  if (page.status === "waiting" || page.status === "denied") setTimeout(follow, ASK_EVERY);
}

addEventListener("hashchange", takeCode);
const scanned = takeCode();
if (page.status === "host" && !scanned) location.replace("/panel");
if (page.status === "waiting" || page.status === "denied") follow();
