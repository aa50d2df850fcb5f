// Seats the pods in an arc round the dealer.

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
const ROW = 48; // of buttons
const PRINT = 380; // the width of the house rules
const RAIL = { x: 28, y: 22 }; // the felt's border, and the room's padding

// Each pod's box and the middle of the house rules, or null if pods of this size would touch.
export function planArc(pods, pixel, room) {
  const felt = { width: room.width - RAIL.x, height: room.height - RAIL.y };
  const seats = [...pods.keys()].filter(Boolean);
  const width = 128 * pixel + CASE;
  const boxes = new Map();
  for (const [number, pod] of pods) {
    const count = (parts) => pod.querySelectorAll(parts).length;
    const height = 64 * pixel * count(".glass") + CASE + ROW * count(".buttons, .extras");
    const [across, down] = number ? ARCS[seats.length - 1][seats.indexOf(number)] : [0.5, 0.015];
    const box = { x: across * (felt.width - width), y: down * (felt.height - height), width, height };
    const clash = (other) =>
      Math.abs(box.x - other.x) < width + 4 &&
      box.y < other.y + other.height + 2 &&
      other.y < box.y + height + 2;
    if (width > felt.width || height > felt.height || [...boxes.values()].some(clash)) return null;
    boxes.set(number, box);
  }
  return { boxes, printAt: placePrint(boxes, felt) };
}

// The house rules are printed in the open felt between the dealer and the nearest seats, if any.
function placePrint(boxes, felt) {
  const top = boxes.has(0) ? boxes.get(0).y + boxes.get(0).height : 0;
  const inItsWay = ([number, { x, width }]) => number && Math.abs(2 * x + width - felt.width) < width + PRINT;
  const bottom = Math.min(felt.height, ...[...boxes].filter(inItsWay).map(([, { y }]) => y));
  return bottom - top < 64 ? null : (top + bottom) / 2;
}
