// Sends a host's actions. The table words every question, and what came of it.
/** @import { AnyAction } from "types/panel" */
import { toast } from "/static/dom.js";
import { call, Refusal, reasonFor, showError } from "./api.js";

/**
 * An action keeps its token until it is answered, so that trying it again cannot do it twice.
 * @type {Map<string, string>}
 */
const unanswered = new Map();
let isAsking = false;

/**
 * Gives whether the table took it. If not, the host has been told why.
 * @param {AnyAction} action
 */
export async function act(action) {
  const key = JSON.stringify({ ...action, seen: null });
  const token = unanswered.get(key) ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  unanswered.set(key, token);
  try {
    const done = await call("action", { ...action, token });
    unanswered.delete(key);
    if (done.says) toast(done.says, !done.saved);
    return true;
  } catch (error) {
    if (error instanceof Refusal) {
      unanswered.delete(key);
      showError(error);
    } else {
      toast(`${reasonFor(error)} It is safe to try that again.`, true);
    }
    return false;
  }
}

/**
 * The same, once the host has read what it would do and has agreed.
 * @param {AnyAction} action
 */
export async function askThenAct(action) {
  if (isAsking) return false; // a second tap, while the first one's question is on its way
  isAsking = true;
  try {
    const { text, seen } = await call("question", action);
    if (text && !confirm(text)) return false;
    return act({ ...action, seen });
  } catch (error) {
    showError(error);
    return false;
  } finally {
    isAsking = false;
  }
}
