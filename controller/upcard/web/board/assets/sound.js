// The table's sounds, synthesised. There are none until someone asks.

// Each note is [hertz, start, length], in seconds.
const TUNES = {
  card: [[190, 0, 0.05], [1400, 0, 0.02]],
  chip: [[2100, 0, 0.04], [2600, 0.05, 0.06]],
  turn: [[660, 0.1, 0.25]],
  tick: [[990, 0, 0.05]],
  won: [[523, 0.1, 0.2], [659, 0.2, 0.2], [784, 0.3, 0.45]],
  lost: [[294, 0.1, 0.25], [220, 0.3, 0.4]],
  call: [[880, 0.8, 0.6], [880, 1.1, 0.6], [880, 1.4, 1]],
  podium: [[392, 0, 0.2], [523, 0.16, 0.2], [659, 0.32, 0.2], [784, 0.48, 0.4], [659, 0.8, 0.2], [784, 0.96, 1.2], [1047, 0.96, 1.2]],
};
const LAST_SECONDS = 5;

let audio;
let wanted = false;

const isOn = () => wanted && audio.state === "running";

export function offerSound(button) {
  const show = () => button.setAttribute("aria-pressed", isOn());
  function want(on) {
    wanted = on;
    audio ??= Object.assign(new AudioContext(), { onstatechange: show });
    if (on) audio.resume();
    show();
  }
  button.onclick = () => want(!isOn());
  // A browser may hold back `?sound` until a click or a key.
  for (const type of ["click", "keydown"]) {
    addEventListener(type, ({ target }) => wanted && !button.contains(target) && audio.resume());
  }
  if (new URLSearchParams(location.search).has("sound")) want(true);
}

function play(tune) {
  for (const [frequency, start, length] of tune) {
    const at = audio.currentTime + start;
    const [note, volume] = [new OscillatorNode(audio, { type: "triangle", frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.2, at + 0.005).exponentialRampToValueAtTime(0.001, at + length);
    note.connect(volume).connect(audio.destination);
    note.onended = () => volume.disconnect();
    note.start(at);
    note.stop(at + length);
  }
}

function summary({ seats, dealer, seconds, tournament }) {
  const hands = [dealer, ...seats.flatMap((seat) => seat.hands)];
  return {
    cards: hands.flatMap((hand) => hand.cards).join(),
    ready: seats.filter((seat) => seat.ready).length,
    turn: seats.find((seat) => seat.turn)?.seat,
    seconds: seconds ?? seats.find((seat) => seat.seconds)?.seconds,
    result: ["won", "lost"].find((tone) => seats.some((seat) => seat.tone === tone)),
    call: tournament?.decisive && tournament.call,
    podium: tournament?.podium,
  };
}

export function playChanges(before, after) {
  if (!isOn()) return;
  const [was, now] = [summary(before), summary(after)];
  const isNew = (key) => now[key] && now[key] !== was[key];
  if (isNew("podium")) return play(TUNES.podium);
  if (isNew("cards")) play(TUNES.card);
  if (now.ready > was.ready) play(TUNES.chip);
  if (isNew("turn")) play(TUNES.turn);
  if (isNew("seconds") && now.seconds <= LAST_SECONDS) play(TUNES.tick);
  if (isNew("result")) play(TUNES[now.result]);
  if (isNew("call")) play(TUNES.call);
}
