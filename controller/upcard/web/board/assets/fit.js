// Makes cards and words as large as their room allows, since nobody can scroll a television.

// In widths of a card.
const HEIGHT = { whole: 1.4, squat: 0.95 };
const LEAST_SHOWN = 0.56; // of a card that is under the next: its rank and suit
const MOST_SHOWN = { seat: 0.72, dealer: 1.06 };
const LINE = 1.05; // from one line of a long hand to the next
// In rem.
const LARGEST = 7;
const SMALL = 2.4; // a smaller card is cut down to its rank and suit, so that they can be larger
const LABEL = 1.45;
const GAP = 0.3;

const ONE_LINE = 4; // a hand of up to this many cards is never broken
const SMALLER_TEXT = [0.88, 0.77, 0.66, 0.55];

function bestLayout(width, height, hands, count, rem, tall) {
  let best = { score: -Infinity };
  for (let columns = hands; columns > 0; columns--) {
    const rows = Math.ceil(hands / columns);
    const wide = width / columns - 3 * GAP * rem;
    const high = height / rows - (LABEL + GAP) * rem;
    for (let lines = 1; lines <= Math.ceil(count / ONE_LINE); lines++) {
      const across = Math.ceil(count / lines);
      const card = Math.min(LARGEST * rem, wide / (1 + (across - 1) * LEAST_SHOWN), high / (tall + (lines - 1) * LINE));
      const score = card / 1.3 ** lines / 1.15 ** rows; // side by side is easier to read
      if (score > best.score) best = { score, columns, across, card, wide };
    }
  }
  return best;
}

export function fitCards() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  // Everything is measured before anything is set, so the page is laid out once.
  const rooms = [...document.querySelectorAll(".hands")].map((box) => [box, box.clientWidth, box.clientHeight]);
  for (const [box, width, height] of rooms) {
    const rows = [...box.querySelectorAll(".cards")];
    if (!rows.length || !width) continue;
    // With room for a third card, the first hit changes no size.
    const most = Math.max(3, ...rows.map((row) => row.children.length));
    const [whole, squat] = [HEIGHT.whole, HEIGHT.squat].map((tall) => bestLayout(width, height, rows.length, most, rem, tall));
    const isSquat = whole.card < SMALL * rem && squat.card > 1.1 * whole.card;
    const { columns, across, card, wide } = isSquat ? squat : whole;
    box.classList.toggle("squat", isSquat);
    box.style.setProperty("--columns", columns);
    box.style.setProperty("--card", `${card}px`);
    for (const row of rows) {
      const count = Math.max(1, Math.min(across, row.children.length));
      const shown = box.closest(".seat") ? MOST_SHOWN.seat : MOST_SHOWN.dealer;
      row.style.setProperty("--across", count);
      row.style.setProperty("--step", `${Math.min(shown * card, (wide - card) / Math.max(1, count - 1))}px`);
    }
  }
}

// The rules printed on the felt would show between cards that lie on them.
export function fitPrint() {
  const print = document.querySelector("#print");
  const { bottom } = print.querySelector(".line").getBoundingClientRect();
  const rows = [...document.querySelectorAll("#seats .cards")];
  print.classList.toggle("covered", rows.some((row) => row.getBoundingClientRect().top < bottom));
}

export function fitText() {
  let boxes = [...document.querySelectorAll(".fit")];
  for (const box of boxes) box.style.removeProperty("--fit");
  for (const scale of SMALLER_TEXT) {
    boxes = boxes.filter((box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 2);
    for (const box of boxes) box.style.setProperty("--fit", scale);
  }
}
