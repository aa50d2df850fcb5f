// The floor: a tile for each table on the broker, and one leaderboard.
import { $, el, redraw } from "/static/dom.js";
import { connect } from "/static/live.js";
import { keepAwake } from "/static/board/awake.js";
import { fitText, writeWords } from "/static/board/fit.js";
import { line, name } from "/static/board/scores.js";

const TILE_SHAPE = { full: 1.5, brief: 2.4 }; // width to height
const ROOM_SHAPE = 1.3;

let state = {};

const row = (who, says, className = "") => el("li", { className }, name(who), el("b", { className: "fit" }, says));

function tile(table, words) {
  const className = ["tile", !table.online && "off", table.paused && "paused"].filter(Boolean).join(" ");
  const heading = el("h2", {}, name(table.name), table.note && el("small", {}, table.note));
  const seats = table.seats.map((seat) => row(seat.name, seat.says, seat.turn ? "turn" : seat.tone));
  const dealer = seats.length && table.dealer ? [row(words.dealer, table.dealer, "dealer")] : [];
  return el("section", { className }, heading, el("p", { className: "fit" }, table.says), el("ol", {}, ...dealer, ...seats));
}

function draw({ tables: unsorted, leaders, words, connected, language, in_full }) {
  const order = new Intl.Collator(language, { numeric: true });
  const tables = [...unsorted].sort((a, b) => order.compare(a.name, b.name));
  writeWords(language, words);
  Object.assign($("main"), { hidden: false, className: connected ? "" : "apart" });
  $("#apart").hidden = connected;
  const kind = in_full ? "full" : "brief";
  const columns = tables.length < 3 ? 1 : Math.ceil(Math.sqrt((tables.length * ROOM_SHAPE) / TILE_SHAPE[kind]));
  $("#tables").className = kind;
  $("#tables").style.setProperty("--columns", columns);
  $("#tables").style.setProperty("--rows", Math.max(2, Math.ceil(tables.length / columns)));
  redraw($("#tables"), [tables, words], () => tables.map((one) => tile(one, words)));
  redraw($("#standings ol"), leaders, () => leaders.map((one) => line(one, one.table)));
  fitText();
}

function receive(parts) {
  state = { ...state, ...parts };
  $("#lost").hidden = state.running;
  if (Object.keys(parts).length) draw(state);
}

connect("/board/floor/live", receive, () => ($("#lost").hidden = false));
addEventListener("resize", fitText);
keepAwake();
