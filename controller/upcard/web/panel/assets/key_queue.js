// Sends a dealer's keys to the table one at a time, in the order in which they were tapped.
//
// Each key names the moment that it answers, and the table refuses one that is late. A key that
// is tapped before the last is answered gets the moment that the last one led to.
import { call } from "./api.js";
import { toast } from "./dom.js";

export class KeyQueue {
  keys = []; // not answered yet; the first is on its way
  #shown; // the dealing as it was last pushed
  #ahead; // the dealing from an answer that has overtaken the pushes
  #passed = new Set(); // the moments before that one
  #onChange;
  #onRefusal;

  constructor(onChange, onRefusal) {
    this.#onChange = onChange;
    this.#onRefusal = onRefusal;
  }

  get dealing() {
    return this.#ahead ?? this.#shown;
  }

  follow(dealing) {
    this.#shown = dealing;
    if (dealing.at === this.#ahead?.at || !this.#passed.has(dealing.at)) this.#trustPushes();
  }

  // A key is {label, action, details}. One with an `at` in its details keeps that moment.
  add(key) {
    this.keys.push(key);
    if (this.keys.length === 1) this.#sendAll();
    this.#onChange();
  }

  async #sendAll() {
    let at = this.dealing.at;
    while (this.keys.length) {
      const { action, details } = this.keys[0];
      try {
        const answer = await call("action", { action, at, ...details });
        if (!answer.saved) toast("The table has that, but the disk will not save it yet.", true);
        this.#noteAnswer(at, answer.dealing);
        at = answer.dealing.at;
        this.keys.shift();
        // Under a doubted hole card the table takes a key as its correction, which this was not meant as.
        if (answer.view.pause && this.keys.length) this.#onRefusal(this.keys.splice(0), answer.dealing.prompt);
      } catch (error) {
        // The keys behind it would each go to the seat before their own.
        this.#trustPushes();
        this.#onRefusal(this.keys.splice(0), error.message, !error.answered);
      }
      this.#onChange();
    }
  }

  #noteAnswer(before, dealing) {
    this.#passed.add(before);
    this.#ahead = dealing;
    this.follow(this.#shown);
  }

  #trustPushes() {
    this.#ahead = null;
    this.#passed.clear();
  }
}
