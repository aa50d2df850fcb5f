// Which key works which button.

export const KEYS = ["aswe", "dfrt", "ghyu", "jkio", "zx", "cv", "bn"].map(([hit, stand, double, split]) => ({ hit, stand, double, split }));

// Not punctuation: Dvorak has that where QWERTY has W, E and Z. An input method sends "Process".
const NOT_LATIN = /^(?!\p{Script=Latin})[\p{L}\p{M}]|^Process$/u;

// The seat and button of a key: by its letter, or by its position if the layout has no Latin ones.
export function buttonOf({ key, code }) {
  const letter = (NOT_LATIN.test(key) ? code.replace("Key", "") : key).toLowerCase();
  for (const [i, keys] of KEYS.entries()) {
    const button = Object.keys(keys).find((name) => keys[name] === letter);
    if (button) return [i + 1, button];
  }
  return [];
}
