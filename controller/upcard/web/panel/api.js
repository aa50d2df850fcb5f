// Talks to the table.
import { toast } from "./dom.js";

const listeners = [];
let asked = 0;
let shown = 0;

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

export async function refresh(route = "state", body) {
  const turn = ++asked;
  const state = await call(route, body);
  if (turn > shown) listeners.forEach((listener) => listener(state));
  shown = Math.max(shown, turn);
}

// Says whether it was done, and shows why if it was not.
export function act(action, details) {
  return refresh("action", { action, ...details }).then(
    () => true,
    (error) => toast(error.message, true),
  );
}
