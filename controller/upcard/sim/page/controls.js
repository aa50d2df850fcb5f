// Mouse, touch and keyboard become button edges. A button is down while anything holds it.
// A tap acts when its button goes up, so a press that ends in any other way is cancelled instead.
import { buttonOf } from "./keys.js";

const SWIPE = 20; // CSS pixels that a finger may stray and still be pressing
const COASTING = 100; // ms after a scroll in which a touch is meant to stop it

export class Controls {
  #send;
  #holders = new Map(); // a pointer or a key -> [seat, button]
  #down = new Set(); // "1 hit"
  #scrolledAt = -Infinity;

  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("blur", () => this.cancelAll());
    document.addEventListener("visibilitychange", () => this.cancelAll());
    document.querySelector("#room").addEventListener("scroll", (event) => (this.#scrolledAt = event.timeStamp));
  }

  attach(element, seat, button) {
    this.#attachPointers(element, seat, button);
    element.addEventListener("keydown", (event) => {
      if (event.key !== " " && event.key !== "Enter") return;
      event.preventDefault();
      if (!event.repeat) this.#hold(event.code, seat, button);
    });
    element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
    element.addEventListener("blur", () => ["Space", "Enter", "NumpadEnter"].forEach((key) => this.#cancel(key)));
    // A screen reader clicks with no pointer and no key.
    element.addEventListener("click", (event) => {
      if (event.detail !== 0 || event.pointerType) return;
      this.#hold("click", seat, button);
      this.#release("click");
    });
  }

  cancelAll() {
    for (const holder of this.#holders.keys()) this.#cancel(holder);
  }

  #attachPointers(element, seat, button) {
    const starts = new Map();
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (event.pointerType === "touch" && event.timeStamp - this.#scrolledAt < COASTING) return;
      element.setPointerCapture(event.pointerId);
      starts.set(event.pointerId, event);
      this.#hold(event.pointerId, seat, button);
    });
    element.addEventListener("pointermove", (event) => {
      const start = starts.get(event.pointerId);
      if (start && hasStrayed(event, start, element)) this.#cancel(event.pointerId);
    });
    element.addEventListener("pointerup", (event) => this.#release(event.pointerId));
    for (const type of ["pointercancel", "lostpointercapture"]) {
      element.addEventListener(type, (event) => {
        starts.delete(event.pointerId);
        this.#cancel(event.pointerId);
      });
    }
    // Two fingers that hold buttons tremble, and a browser may take that for a scroll.
    const keepStill = (event) => this.#holders.size > 1 && event.cancelable && event.preventDefault();
    element.addEventListener("touchmove", keepStill, { passive: false });
    // A click must not take the focus, or the next key would draw a ring round this button.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  #keyDown(event) {
    // macOS sends no keyup for a key let go while Command is down.
    if (event.metaKey) return this.cancelAll();
    if (event.repeat || event.ctrlKey || event.altKey || event.target.matches("input, select")) return;
    const [seat, button] = buttonOf(event);
    if (seat && document.querySelector(`#seat-${seat} [data-button="${button}"]`)) this.#hold(event.code, seat, button);
  }

  #hold(holder, seat, button) {
    this.#holders.set(holder, [seat, button]);
    this.#update();
  }

  #release(holder) {
    if (this.#holders.delete(holder)) this.#update();
  }

  // A seat's buttons make one press between them, so they are cancelled together.
  #cancel(holder) {
    if (!this.#holders.has(holder)) return;
    const [seat] = this.#holders.get(holder);
    for (const [other, [itsSeat]] of this.#holders) if (itsSeat === seat) this.#holders.delete(other);
    this.#send(`cancel ${seat}`);
    this.#update();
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

// A finger has swiped, even where nothing scrolls, or a mouse has slid off the button.
function hasStrayed({ pointerType, x, y }, start, element) {
  if (pointerType !== "mouse") return Math.hypot(x - start.x, y - start.y) > SWIPE;
  return !element.contains(document.elementFromPoint(x, y));
}
