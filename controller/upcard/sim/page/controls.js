// Mouse, touch and keyboard become button edges. A button is down while anything holds it.

export const KEYS = ["aswe", "dfrt", "ghyu", "jkio", "zx", "cv", "bn"].map(([hit, stand, double, split]) => ({ hit, stand, double, split }));

export class Controls {
  #send;
  #holders = new Map(); // a pointer or a key -> [seat, button]
  #down = new Set(); // "1 hit"

  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());
  }

  attach(element, seat, button) {
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      element.setPointerCapture(event.pointerId);
      this.#hold(event.pointerId, seat, button);
    });
    for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) {
      element.addEventListener(type, (event) => this.#release(event.pointerId));
    }
    // A click must not take the focus, or the next key would draw a ring round this button.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      if (!event.repeat) this.#hold(event.code, seat, button);
    });
    element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    // A screen reader clicks with no pointer and no key.
    element.addEventListener("click", (event) => {
      if (event.detail !== 0 || event.pointerType) return;
      this.#hold("click", seat, button);
      this.#release("click");
    });
  }

  releaseAll() {
    this.#holders.clear();
    this.#update();
  }

  #keyDown(event) {
    // macOS sends no keyup for a key let go while Command is down.
    if (event.metaKey) return this.releaseAll();
    if (event.repeat || event.ctrlKey || event.altKey || event.target.matches("input, select")) return;
    KEYS.forEach((keys, i) => {
      const button = Object.keys(keys).find((name) => keys[name] === event.key.toLowerCase());
      if (button && document.querySelector(`#seat-${i + 1} [data-button="${button}"]`)) this.#hold(event.code, i + 1, button);
    });
  }

  #hold(holder, seat, button) {
    this.#holders.set(holder, [seat, button]);
    this.#update();
  }

  #release(holder) {
    if (this.#holders.delete(holder)) this.#update();
  }

  #update() {
    const down = new Set();
    for (const [seat, button] of this.#holders.values()) {
      for (const one of button === "both" ? ["hit", "stand"] : [button]) down.add(`${seat} ${one}`);
    }
    for (const wire of this.#down) if (!down.has(wire)) this.#send(`up ${wire}`);
    for (const wire of down) if (!this.#down.has(wire)) this.#send(`down ${wire}`);
    this.#down = down;
    for (const element of document.querySelectorAll("[data-button]")) {
      const seat = element.closest(".pod").id.replace("seat-", "");
      const wires = element.dataset.button === "both" ? ["hit", "stand"] : [element.dataset.button];
      element.classList.toggle("down", wires.every((one) => down.has(`${seat} ${one}`)));
    }
  }
}
