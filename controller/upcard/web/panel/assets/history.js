// The History tab: the evening's chart and leaderboard, and the last rounds card by card.
import { call, onState } from "./api.js";
import { $, chips, counted, el, hand, hands, split, toast, who, won } from "./dom.js";

const COLOURS = ["#ecc967", "#6cc4ff", "#ff8f7d", "#8fe0a8", "#d3a4ff", "#f5efdc", "#ff9fd6", "#45d6cc"];
const colour = (i) => COLOURS[i % COLOURS.length];

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function chart(board) {
  const points = board.flatMap((one) => one.chips);
  const [rounds, amounts] = [0, 1].map((i) => points.map((point) => point[i]));
  const [first, last, least, most] = [rounds, amounts].flatMap((all) => [Math.min(...all), Math.max(...all)]);
  const x = (round) => 14 + (332 * (round - first)) / (last - first || 1);
  const y = (amount) => 150 - (126 * (amount - least)) / (most - least || 1);
  const rule = (amount) => svg("path", { d: `M14 ${y(amount)}H346`, stroke: "#3a3e45" });
  const lines = board.map((one, i) =>
    svg("polyline", {
      points: one.chips.map(([round, amount]) => `${x(round)},${y(amount)}`).join(" "),
      fill: "none",
      stroke: colour(i),
      "stroke-width": 2,
      "stroke-linejoin": "round",
    }),
  );
  return svg(
    "svg",
    { viewBox: "0 0 360 172", role: "img", "aria-label": "Each player's chips through the evening" },
    rule(most),
    rule(least),
    svg("text", { x: 14, y: 17 }, `${chips(most)} chips`),
    svg("text", { x: 14, y: 165 }, `${chips(least)} chips`),
    svg("text", { x: 346, y: 165, "text-anchor": "end" }, `rounds ${first + 1} to ${last}`),
    ...lines,
  );
}

function standing(one, i) {
  const swatch = el("span", { className: "swatch" });
  swatch.style.background = colour(i);
  const played = el("small", {}, ` ${counted(one.rounds, "round")}${one.left ? ", left" : ""}`);
  return split([swatch, one.name, played], won(one.won), "li");
}

function round({ round, time, rules, dealer, seats, tournament }) {
  const when = new Date(time).toLocaleTimeString([], { timeStyle: "short" });
  const net = (seat) => el("span", {}, won(seat.net), seat.chips == null && seat.net !== 0 && el("small", {}, " × the bet"));
  const place = (seat) =>
    el("div", { className: "place" }, split([who(seat), seat.insurance > 0 && el("small", {}, " insured")], net(seat)), ...hands(seat, rules.blackjack_pays));
  const heading = split([el("strong", {}, `Round ${round}`), tournament && el("span", { className: "tag" }, `Tournament ${tournament}`)], el("small", {}, when));
  return el("div", { className: "box" }, heading, el("div", { className: "place" }, "Dealer", hand(dealer)), ...seats.map(place));
}

export async function loadHistory() {
  const { rounds, leaderboard, damage, real_chips: realChips } = await call("history");
  $("#damage").replaceChildren(...damage.map((text) => el("p", { className: "bad" }, text)));
  const none = realChips ? "With real chips the table keeps no balances, so there is no leaderboard." : rounds.length ? "No rounds of open play yet this evening." : "No rounds yet.";
  $("#uncounted").hidden = !rounds.some((one) => one.tournament);
  $("#chart").replaceChildren(leaderboard.length ? chart(leaderboard) : el("p", { className: "note" }, none));
  $("#leaderboard").replaceChildren(...leaderboard.map(standing));
  $("#rounds").replaceChildren(...rounds.map(round));
}

let stored;
onState(({ facts }) => {
  if (stored !== undefined && facts !== stored && !$("#history").hidden) loadHistory().catch((error) => toast(error.message, true));
  stored = facts;
});
