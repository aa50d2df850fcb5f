// Who is ahead: the standings, a tournament's podium, and the evening's final sheet.
import { $, el, redraw } from "/static/dom.js";
import { write } from "./fit.js";

const ONE_COLUMN = 10; // rows of the final sheet

export const name = (text) => el("span", { className: "name fit" }, el("bdi", {}, text));

export function line(one, note) {
  const className = [one.tone, one.out && "out", one.place === 1 && "first"].filter(Boolean).join(" ");
  const place = el("span", { className: "place" }, one.place);
  return el("li", { className }, place, name(one.name), note && el("small", {}, note), el("b", {}, one.chips));
}

export function drawStandings(tournament, evening, words) {
  const rows = tournament ? tournament.standings : evening;
  Object.assign($("#standings"), { hidden: !tournament && !rows.length, className: tournament?.decisive ? "decisive" : "" });
  write($("#standings h2"), tournament ? tournament.call : words.evening);
  redraw($("#standings ol"), [rows, words.out], () => rows.map((one) => line(one, one.out && words.out)));
}

// Those who are level share a step.
function step(place, standings) {
  const on = standings.filter((one) => one.place === place);
  if (!on.length) return null;
  const names = el("div", { className: "names" }, ...on.map((one) => name(one.name)));
  names.style.setProperty("--sharing", on.length);
  const block = el("div", { className: "block" }, el("b", {}, place), el("span", { className: "fit" }, on[0].chips));
  return el("div", { className: `step place-${place}` }, names, block);
}

export function drawPodium(standings) {
  redraw($("#podium"), standings, () => [1, 2, 3].map((place) => step(place, standings)).filter(Boolean));
}

export function drawSheet(rows) {
  const columns = rows.length > ONE_COLUMN ? 2 : 1;
  $("#sheet").classList.toggle("long", columns > 1);
  $("#sheet").style.setProperty("--rows", Math.ceil(rows.length / columns) || 1);
  redraw($("#sheet ol"), rows, () => rows.map((one) => line(one, columns === 1 && one.rounds)));
}
