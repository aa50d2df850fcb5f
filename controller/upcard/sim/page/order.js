// Where the seats scroll, those in play come first. None moves while a hand may be reaching for it.

// ms since the last touch, by phase. No button does anything while cards are dealt, but a player
// may think for a long time between two taps.
const QUIET = { dealing: 1000, dealer: 1000, playing: 30000 };
const USUAL_QUIET = 5000;

const room = document.querySelector("#room");
let fingers = 0;
let touchedAt = -Infinity;
let mouseIsDown = false;
let retry;

// Touch events, since a finger's pointer events end when it starts to scroll.
for (const type of ["touchstart", "touchend", "touchcancel", "pointerdown", "pointerup", "wheel"]) {
  const note = (event) => {
    fingers = event.touches?.length ?? fingers;
    if (event.pointerType === "mouse") mouseIsDown = type === "pointerdown" && event.button === 0;
    touchedAt = performance.now();
  };
  addEventListener(type, note, { passive: true });
}

// People, then computers, then empty seats. A hand stays until the next deal, and so does its rank.
function rank({ bot, name, ready, hands }) {
  if (bot) return "2";
  return name || ready || hands.length ? "1" : "3";
}

export function putPlayersFirst(pods, view) {
  clearTimeout(retry);
  // Until a person plays, one empty seat goes ahead of the computers, for a guest to take.
  const nobody = view.seats.every((seat) => rank(seat) !== "1");
  const seats = view.seats.filter(({ seat }) => pods.has(seat));
  const invited = nobody && seats.find(({ bot }) => !bot);
  const ranks = seats.map((seat) => [pods.get(seat.seat).style, seat === invited ? "1" : rank(seat)]);
  if (ranks.every(([style, value]) => style.getPropertyValue("--rank") === value)) return;
  const quiet = QUIET[view.phase] ?? USUAL_QUIET;
  const wait = fingers || mouseIsDown ? quiet : touchedAt + quiet - performance.now();
  if (wait > 0) {
    retry = setTimeout(putPlayersFirst, wait, pods, view);
    return;
  }
  for (const [style, value] of ranks) style.setProperty("--rank", value);
  room.scrollTop = 0;
}
