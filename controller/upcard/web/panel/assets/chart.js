// The History tab's chart: a line of each player's chips through the evening.
/** @import { LeaderRow } from "types/panel" */

const COLOURS = [
  "#ecc967",
  "#6cc4ff",
  "#ff8f7d",
  "#8fe0a8",
  "#d3a4ff",
  "#f5efdc",
  "#ff9fd6",
  "#45d6cc",
];
const VIEW_BOX = "0 0 360 172";
const PLOT = { left: 14, right: 346, top: 24, bottom: 150 };

/** @param {number} index of a line of the leaderboard */
export function colour(index) {
  return COLOURS[index % COLOURS.length];
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Array<Node | string>} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * An axis that puts the least of the values at `from`, and the most at `to`.
 * @param {number[]} values
 * @param {number} from
 * @param {number} to
 */
function axis(values, from, to) {
  const least = Math.min(...values);
  const most = Math.max(...values);
  const step = (to - from) / (most - least || 1);
  /** @param {number} value */
  const at = (value) => from + (value - least) * step;
  return { least, most, at };
}

/** @param {number} amount */
function chips(amount) {
  const minimumFractionDigits = Number.isInteger(amount) ? 0 : 2;
  return `${amount.toLocaleString("en", { minimumFractionDigits })} chips`;
}

/** @param {number} y */
function rule(y) {
  return svg("path", { d: `M${PLOT.left} ${y}H${PLOT.right}`, stroke: "#3a3e45" });
}

/** @param {LeaderRow[]} leaders */
export function chart(leaders) {
  const points = leaders.flatMap((leader) => leader.points);
  const rounds = points.map((point) => point.round);
  const amounts = points.map((point) => point.chips);
  const x = axis(rounds, PLOT.left, PLOT.right);
  const y = axis(amounts, PLOT.bottom, PLOT.top);
  const lines = leaders.map((leader, index) =>
    svg("polyline", {
      points: leader.points.map((point) => `${x.at(point.round)},${y.at(point.chips)}`).join(" "),
      fill: "none",
      stroke: colour(index),
      "stroke-width": 2,
      "stroke-linejoin": "round",
    }),
  );
  const above = PLOT.top - 7;
  const below = PLOT.bottom + 15;
  const span = `rounds ${x.least + 1} to ${x.most}`;
  return svg(
    "svg",
    { viewBox: VIEW_BOX, role: "img", "aria-label": "Each player's chips through the evening" },
    rule(y.at(y.most)),
    rule(y.at(y.least)),
    svg("text", { x: PLOT.left, y: above }, chips(y.most)),
    svg("text", { x: PLOT.left, y: below }, chips(y.least)),
    svg("text", { x: PLOT.right, y: below, "text-anchor": "end" }, span),
    ...lines,
  );
}
