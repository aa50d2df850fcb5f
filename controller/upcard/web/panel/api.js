// Talks to the table.
import { $, toast } from "./dom.js";
import { connect } from "./live.js";

const listeners = [];
const state = {};

export async function call(route, body, seconds = 15) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/panel/api/${route}`, { ...sending, signal: AbortSignal.timeout(1000 * seconds) }).catch(() => {
    throw new Error("The table is not answering.");
  });
  if (response.status === 401) location.assign("/pair");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const onState = (listener) => listeners.push(listener);

function receive(parts) {
  if (Object.assign(state, parts).view) listeners.forEach((listener) => listener(state));
}

// A refused socket gives no reason, so a request finds out whether this phone is still paired.
const lost = () => call("state", null, 2).catch((error) => ($("#phase").textContent = error.message));

export const follow = () => connect("/panel/api/live", receive, lost);

// Says whether it was done, and shows why if it was not.
export function act(action, details) {
  return call("action", { action, ...details }).then(
    () => true,
    (error) => toast(error.message, true),
  );
}
