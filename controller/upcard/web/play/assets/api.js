// Talks to the table, which knows this phone by its cookie.
import { toast } from "/static/dom.js";

export const state = { language: navigator.languages.join(",") };

export async function call(route, body) {
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const address = `/play/api/${route}?language=${encodeURIComponent(state.language)}`;
  const response = await fetch(address, { ...sending, signal: AbortSignal.timeout(6000) }).catch(() => {
    throw new Error(state.words?.lost);
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// Gives the table's answer, or shows why it was refused and gives nothing.
export const act = (route, body = {}) => call(route, body).catch((error) => toast(error.message, true));
