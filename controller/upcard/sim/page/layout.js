// Seats the pods in an arc round the dealer, as large as whole device pixels allow.

// For each number of seats, each seat's place: 0 to 1 across the felt, and 0 to 1 down it.
const ARCS = [
  [[0.5, 0.92]],
  [[0.17, 0.88], [0.83, 0.88]],
  [[0.02, 0.56], [0.5, 0.98], [0.98, 0.56]],
  [[0.02, 0.24], [0.28, 0.94], [0.72, 0.94], [0.98, 0.24]],
  [[0.01, 0.14], [0.14, 0.78], [0.5, 0.99], [0.86, 0.78], [0.99, 0.14]],
  [[0.01, 0], [0.05, 0.5], [0.33, 1], [0.67, 1], [0.95, 0.5], [0.99, 0]],
  [[0.01, 0], [0.04, 0.475], [0.205, 0.95], [0.5, 1], [0.795, 0.95], [0.96, 0.475], [0.99, 0]],
];
const CASE = 16; // CSS pixels round a display
const BUTTONS = 52;
const EXTRAS = 40; // a row for DOUBLE and SPLIT
const PRINT = 380; // the width of the house rules
const RAIL = { x: 28, y: 22 }; // the felt's border, and the room's padding
const SMALLEST = 1.5; // below this, scrolling beats squinting

export function arrange(pods) {
  if (!pods.size) return;
  const seats = [...pods.keys()].filter(Boolean);
  const room = document.querySelector("#room");
  const felt = { width: room.offsetWidth - RAIL.x, height: room.offsetHeight - RAIL.y };
  const crisp = (pixel) => Math.max(1, Math.floor(pixel * devicePixelRatio)) / devicePixelRatio;

  for (let pixel = crisp(3); pixel >= SMALLEST; pixel -= 1 / devicePixelRatio) {
    const boxes = place(pods, seats, pixel, felt);
    if (boxes) return seatInArc(pods, boxes, pixel, felt);
  }
  const inColumns = (columns) => crisp(Math.min(3, (room.offsetWidth / columns - CASE - 4) / 128));
  const abreast = inColumns(Math.max(2, Math.floor(room.offsetWidth / 290)));
  apply("flow", seats.length > 2 && abreast > 1 ? abreast : inColumns(1));
  pods.forEach((pod) => (pod.style.left = pod.style.top = ""));
}

function place(pods, seats, pixel, felt) {
  const width = 128 * pixel + CASE;
  const boxes = new Map();
  for (const [number, pod] of pods) {
    const has = (part) => Boolean(pod.querySelector(part));
    const height = 64 * pixel * has(".glass") + CASE + BUTTONS * has(".buttons") + EXTRAS * has(".extras");
    const [across, down] = number ? ARCS[seats.length - 1][seats.indexOf(number)] : [0.5, 0.015];
    const box = { x: across * (felt.width - width), y: down * (felt.height - height), width, height };
    const clash = (other) =>
      Math.abs(box.x - other.x) < width + 4 &&
      box.y < other.y + other.height + 2 &&
      other.y < box.y + height + 2;
    if (box.x < 0 || box.y < 0 || [...boxes.values()].some(clash)) return null;
    boxes.set(number, box);
  }
  return boxes;
}

function seatInArc(pods, boxes, pixel, felt) {
  apply("arc", pixel);
  for (const [number, { x, y }] of boxes) {
    Object.assign(pods.get(number).style, { left: `${Math.round(x)}px`, top: `${Math.round(y)}px` });
  }
  // The house rules are printed in the open felt between the dealer and the nearest seats.
  const top = boxes.has(0) ? boxes.get(0).y + boxes.get(0).height : 0;
  const print = document.querySelector("#print");
  const inItsWay = ([number, { x, width }]) => number && Math.abs(2 * x + width - felt.width) < width + PRINT;
  const bottom = Math.min(felt.height, ...[...boxes].filter(inItsWay).map(([, { y }]) => y));
  print.style.top = `${(top + bottom) / 2}px`;
  print.hidden = bottom - top < 64;
}

function apply(mode, pixel) {
  document.body.classList.toggle("arc", mode === "arc");
  document.body.classList.toggle("flow", mode === "flow");
  document.body.style.setProperty("--pixel", `${pixel}px`);
  document.querySelector("#print").hidden = false;
}
