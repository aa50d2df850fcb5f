// Whether the pods fit in rows, which take less room than an arc.

const CASE = 8; // CSS pixels round a display
const ROW = 46; // of buttons
const GAP = 3;
const PRINT = 46; // the height of the house rules

// "stacked" gives the dealer a row, over the house rules. "packed" puts seats beside him, and
// "bare" also leaves out the rules. Null if even that is too large.
export function planRows(pods, pixel, room) {
  const columns = Math.floor((room.width + GAP) / (128 * pixel + CASE + GAP));
  if (!columns) return null;
  function heightOf(some) {
    if (!some.length) return GAP;
    const heights = some.slice(0, columns).map((pod) => {
      const count = (parts) => pod.querySelectorAll(parts).length;
      return 64 * pixel * count(".glass") + CASE + ROW * count(".buttons, .extras");
    });
    return Math.max(...heights) + GAP + heightOf(some.slice(columns));
  }
  const all = [...pods.values()];
  const dealers = Number(pods.has(0));
  if (heightOf(all.slice(0, dealers)) + PRINT + heightOf(all.slice(dealers)) <= room.height) return "stacked";
  if (heightOf(all) + PRINT <= room.height) return "packed";
  return heightOf(all) <= room.height ? "bare" : null;
}
