// A guest's phone: the door, and then a seat.
import { $, el, redraw } from "/static/dom.js";
import { connect } from "/static/live.js";
import { act, call, state } from "./api.js";
import { showSeat } from "./seat.js";

const door = $("#door form");
const menu = $("#menu");
let following = false;

function fill(select, options, value) {
  redraw(select, options, (all) => all.map(([value, text]) => el("option", { value }, text)));
  if (select.dataset.was !== value) select.value = select.dataset.was = value;
}

function show(parts) {
  const { role, words, language, languages } = Object.assign(state, parts);
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-word]")) redraw(element, words[element.dataset.word], (text) => [text]);
  for (const select of document.querySelectorAll("[name=language]")) fill(select, languages, language);
  for (const link of document.querySelectorAll(".learn")) link.href = `/play/card?language=${language}`;
  $("#pair").href = `/pair?language=${language}`;
  $("#door").hidden = role === "seated";
  $("#seat").hidden = role !== "seated";
  door.hidden = role !== "new";
  $("#give-up").hidden = role !== "queued";
  $("#queue").textContent = role === "seated" ? "" : state.connected === false ? words.lost : state.says[0];
  if (role === "new") door.guest.value ||= state.name;
  if (role === "seated") {
    showSeat(state);
    fill($("[name=coach]"), state.menu.coaches, state.menu.coach);
    redraw($("#record"), state.menu.record, (rows) => rows.filter(Boolean).map((row) => el("p", {}, row)));
  } else menu.close();
  if (state.known && !following) follow();
}

function follow() {
  following = true;
  connect(`/play/api/live?language=${state.language}`, (parts) => show({ ...parts, connected: true }), lost);
}

// A refused socket gives no reason. It may be that the table no longer knows this phone.
async function lost() {
  show({ connected: false });
  if ((await call("state").catch(() => null))?.known === false) location.reload();
}

async function load() {
  try {
    show(await call("state"));
  } catch {
    setTimeout(load, 1000);
  }
}

door.language.onchange = () => {
  state.language = door.language.value;
  load();
};
door.onsubmit = async (event) => {
  event.preventDefault();
  const answer = await act("join", { name: door.guest.value, language: door.language.value });
  if (answer) $("#toast").hidden = true;
  if (answer && !following) show(answer);
};
$("#give-up").onclick = () => act("leave");
$("#open-menu").onclick = () => menu.showModal();
menu.onchange = () => act("prefer", { language: $("#menu [name=language]").value, coach: $("[name=coach]").value });
$("#practice").onclick = () => (menu.close(), act("practice"));
$("#leave").onclick = () => confirm(state.menu.leave) && (menu.close(), act("leave"));
load();
