// The message in the header.

const status = document.querySelector("#status");

export function say(text, urgent = false) {
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("urgent", urgent);
}

export function sayWhatIsNext(view, powered) {
  if (!powered) return say("The power is off. See “Log and faults”.", true);
  if (view.light === "dark") return say("The table is asleep. Press any button.", true);
  if (view.pause) return say(view.pause);
  if (view.card_for) return say(`Next card: ${view.card_for}`);
  if (view.round === 0 && view.deal_in === null) return say("To play, press the red button at any seat.");
  say(view.announcement);
}
