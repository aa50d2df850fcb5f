// Sends a dealer's keys to the table one at a time, in the order in which they were tapped.
//
// Each key names the moment that it answers, and the table refuses one that is late. A key that
// is tapped before the last is answered gets the moment that the last one led to.
/** @import { Dealing, KeyAnswerRequest, KeyCardRequest, KeyUndoRequest } from "types/panel" */
import { call, Refusal, reasonFor } from "./api.js";
import { toast } from "./dom.js";

/**
 * @typedef {object} Key
 * @property {string} label
 * @property {(at: string) => KeyCardRequest | KeyAnswerRequest | KeyUndoRequest} action for the moment that it is sent
 */

/** @typedef {(labels: string[], why: string, unsure: boolean) => void} OnRefusal */

export class KeyQueue {
  /** @type {Key[]} */
  #keys = []; // not answered yet; the first is on its way
  /** @type {Dealing | null} */
  #pushed = null;
  /** @type {Dealing | null} */
  #ahead = null; // from an answer that has overtaken the pushes
  /** @type {Set<string>} */
  #passed = new Set(); // the moments before that one
  #onChange;
  #onRefusal;

  /**
   * @param {() => void} onChange
   * @param {OnRefusal} onRefusal
   */
  constructor(onChange, onRefusal) {
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
  }

  /** The newest that is known. */
  get dealing() {
    return this.#ahead ?? this.#pushed;
  }

  get unanswered() {
    return this.#keys.map((key) => key.label);
  }

  /** @param {Dealing} dealing */
  follow(dealing) {
    this.#pushed = dealing;
    const hasCaughtUp = dealing.at === this.#ahead?.at || !this.#passed.has(dealing.at);
    if (hasCaughtUp) this.#trustPushes();
  }

  /** @param {Key} key */
  add(key) {
    this.#keys.push(key);
    if (this.#keys.length === 1) this.#sendAll();
    this.#onChange();
  }

  async #sendAll() {
    let at = this.dealing?.at ?? "";
    while (this.#keys.length) {
      try {
        at = await this.#sendFirst(at);
      } catch (error) {
        // The keys behind it would each go to the seat before their own.
        this.#trustPushes();
        this.#refuseAll(reasonFor(error), !(error instanceof Refusal));
      }
      this.#onChange();
    }
  }

  /**
   * Gives the moment that the key led to.
   * @param {string} at
   */
  async #sendFirst(at) {
    const done = await call("action", this.#keys[0].action(at));
    this.#keys.shift();
    if (!done.saved) toast(done.says, true);
    if (!done.dealing) return at;

    this.#passed.add(at);
    this.#ahead = done.dealing;
    if (this.#pushed) this.follow(this.#pushed);
    // Under a doubted hole card the table takes a key as its correction, which these were not.
    if (done.paused && this.#keys.length) this.#refuseAll(done.dealing.prompt, false);
    return done.dealing.at;
  }

  /**
   * @param {string} why
   * @param {boolean} unsure
   */
  #refuseAll(why, unsure) {
    const labels = this.unanswered;
    this.#keys = [];
    this.#onRefusal(labels, why, unsure);
  }

  #trustPushes() {
    this.#ahead = null;
    this.#passed.clear();
  }
}
