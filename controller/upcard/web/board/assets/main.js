// The big screen: keeps the table's state, and draws it whenever a part changes.
import { $ } from "/static/dom.js";
import { connect } from "/static/live.js";
import { keepAwake } from "./awake.js";
import { drawDoor, findDoor } from "./door.js";
import { fitCards, fitPrint, fitText, write, writeWords } from "./fit.js";
import { drawHands } from "./hands.js";
import { drawPodium, drawSheet, drawStandings } from "./scores.js";
import { drawSeats } from "./seats.js";
import { offerSound, playChanges } from "./sound.js";

let state = {};
let scores = { standings: [], sheet: [] };
let scoresOf = null; // what was stored, and the language, when they were read
let reading = false;

function scene() {
  if (scores.sheet.length && state.round.idle && state.round.number === scores.ended_after) return "sheet";
  if (state.tournament?.podium) return "podium";
  return state.seats.length || state.dealer.cards.length ? "table" : "empty";
}

function draw() {
  const { words, tournament } = state;
  writeWords(state.language, words);
  $("header a").hidden = !state.has_floor;
  Object.assign($("main"), { hidden: false, className: scene() });
  $("#says").className = state.paused ? "paused" : "";
  write($("#headline"), state.says[0]);
  write($("#detail"), state.says[1]);
  write($("#seconds"), state.seconds);
  drawDoor(state.door);
  drawHands($("#dealer .hands"), state.dealer.cards.length ? [state.dealer] : [], words);
  $("#seats").classList.toggle("side-bets", state.has_side_bets);
  drawSeats(state.seats, words);
  drawStandings(tournament, scores.standings, words);
  drawPodium(tournament?.podium ? tournament.standings : []);
  drawSheet(scores.sheet);
  fitCards();
  fitPrint();
  fitText();
}

async function readScores() {
  const wanted = JSON.stringify([state.stored, state.language]);
  if (reading || wanted === scoresOf || !state.running) return;
  reading = true;
  try {
    const answer = await fetch("/board/scores", { signal: AbortSignal.timeout?.(10000) });
    if (!answer.ok) return;
    [scores, scoresOf] = [await answer.json(), wanted];
  } catch {
    return; // the next heartbeat tries again
  } finally {
    reading = false;
  }
  draw();
  readScores();
}

function receive(parts) {
  const before = state;
  state = { ...state, ...parts };
  $("#lost").hidden = state.running;
  if (Object.keys(parts).length) {
    draw();
    if (before.seats) playChanges(before, state);
  }
  readScores();
  if (state.door) findDoor(state.stored[0]);
}

connect("/board/live", receive, () => ($("#lost").hidden = false));
addEventListener("resize", () => state.seats && draw());
offerSound($("#sound"));
keepAwake();
