// Talks to the table.
import { toast } from "./dom.js";
import { connect } from "/static/live.js";

const listeners = [];
const state = {};

export async function call(route, body, seconds = 15) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/panel/api/${route}`, { ...sending, signal: AbortSignal.timeout(1000 * seconds) }).catch(() => {
    throw new Error("The table is not answering.");
  });
  if (response.status === 401) location.assign("/pair");
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { answered: true, answer });
  return answer;
}

export const onState = (listener) => listeners.push(listener);

function receive(parts) {
  if (Object.assign(state, { connected: true }, parts).view) listeners.forEach((listener) => listener(state));
}

function lost() {
  receive({ connected: false });
  call("state", null, 2).catch(() => {}); // a refused socket gives no reason, and this may be that we are no longer paired
}

export const follow = () => connect("/panel/api/live", receive, lost);

// An action keeps its token until it is answered, so that trying it again can never do it twice.
const unanswered = new Map();

// Gives the table's answer, or shows why it was refused and gives nothing.
export async function act(action, details) {
  const key = JSON.stringify([action, { ...details, seen: null, stage: null }]);
  const token = unanswered.get(key) ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  unanswered.set(key, token);
  try {
    const answer = await call("action", { action, token, ...details });
    unanswered.delete(key);
    if (!answer.saved) toast("The table has that, but the disk will not save it yet. A power cut before then would undo it.", true);
    return answer;
  } catch (error) {
    if (error.answered) unanswered.delete(key);
    toast(error.answered ? error.message : `${error.message} It is safe to try that again.`, true);
  }
}

// For a change that may have to wait for the round to end.
export async function change(action, details, done = "Done.") {
  const answer = await act(action, details);
  if (answer?.repeat) toast("That had already gone through, so it was not done again.");
  else if (answer?.saved && answer.waits_for_deal) toast("This waits for the next deal, so that the dealer can still undo.");
  else if (answer?.saved) toast(answer.waits ? "This waits until the round ends. Until then you can cancel it." : done);
  return answer;
}
