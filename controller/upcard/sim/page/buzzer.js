// The buzzer: a blink in the header, and a tone once the browser allows sound.

let audio;
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (audio ??= new AudioContext()));

export function hear([beeps, pitch], isNew) {
  const buzzer = document.querySelector("#buzzer");
  buzzer.dataset.beeps = beeps;
  if (!isNew) return;
  buzzer.animate({ color: ["#000", "inherit"], background: ["#ecc967", "transparent"] }, 250);
  if (!audio) return;
  const tone = new OscillatorNode(audio, { type: "square", frequency: pitch });
  tone.connect(new GainNode(audio, { gain: 0.03 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.04);
}
