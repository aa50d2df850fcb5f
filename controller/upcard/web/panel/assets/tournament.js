// The Tournament tab: starting and ending one, its standings, and earlier results.
import { act, change, onState } from "./api.js";
import { $, chips, counted, el, redraw } from "./dom.js";

const ENDINGS = {
  "sign-up": ["Call it off", "Call off this tournament?\nThe table goes back to open play."],
  "under way": ["End the tournament", "End the tournament early?\nIt goes to its podium as it stands, after any round in play."],
  podium: ["Close the podium", "Close the podium?\nThe result is kept, and the table goes back to open play."],
};
const form = $("#new-tournament");
const listed = (items) => new Intl.ListFormat("en").format(items.map(String));
const named = ({ name, seat }) => name || `Seat ${seat}`;

// The round in play, or the one that is being bet on.
export function progress({ stage, played }, { rounds }) {
  if (stage !== "under way") return stage === "podium" ? "Podium" : "Sign-up";
  return played < rounds ? `Round ${played + 1} of ${rounds}` : "Play-off";
}

function plan({ stage, played, chips: stack, eliminate_after: after, eliminates }, { rounds }) {
  if (stage === "podium") return `Over after ${counted(played, "round")}.`;
  const terms = `${counted(rounds, "round")}, ${chips(stack)} chips each.`;
  const now = stage === "under way" && eliminates;
  const leaving = now ? "The smallest stack leaves after this round." : after.length && `Eliminations after round${after.length > 1 ? "s" : ""} ${listed(after)}.`;
  return [terms, leaving, stage === "sign-up" && "Sign-up waits up to two minutes for every named player and connected phone. “Start now” begins with those who are in."].filter(Boolean).join(" ");
}

function standing(one) {
  const about = [one.name && `seat ${one.seat}`, one.out && "out"].filter(Boolean).join(", ");
  const who = el("span", {}, el("bdi", {}, named(one)), " ", el("small", {}, about));
  return el("li", { className: one.place === 1 ? "first" : "" }, el("span", {}, one.place), who, el("span", {}, chips(one.chips)));
}

function result({ number, rounds, standings }) {
  const winners = listed(standings.filter(({ place }) => place === 1).map(named));
  const summary = el("summary", {}, `Tournament ${number}: `, el("strong", {}, winners), el("small", {}, ` · ${counted(rounds, "round")}`));
  return el("details", { className: "box" }, summary, el("ol", { className: "standings" }, ...standings.map(standing)));
}

form.onsubmit = (event) => {
  event.preventDefault();
  const typed = [...new FormData(form)].map(([key, value]) => [key, value.trim()]);
  change("tournament", Object.fromEntries(typed), "Sign-up is open.");
};

$("#go").onclick = () => act("go");

onState(({ view, tournament, results, buy_in, usual_rounds, real_chips }) => {
  $("#no-tournaments").hidden = !real_chips;
  form.hidden = real_chips || Boolean(tournament && tournament.stage !== "podium");
  // A box follows its default until it is typed in, and an empty one means the default.
  for (const [name, usual] of [["rounds", usual_rounds], ["chips", buy_in]]) {
    const input = form.elements[name];
    if (input.defaultValue !== String(usual)) input.defaultValue = input.placeholder = usual;
  }
  redraw($("#results"), results, (all) => (all.length ? all.map(result) : [el("p", { className: "note" }, "None yet")]));
  $("#running").hidden = !tournament;
  if (!tournament) return;
  const { number, stage } = tournament;
  $("#running h2").textContent = `Tournament ${number}`;
  $("#stage").textContent = progress(tournament, view.tournament);
  $("#plan").textContent = plan(tournament, view.tournament);
  redraw($("#standings"), view.tournament.standings, (all) => all.map(standing));
  $("#go").hidden = stage !== "sign-up";
  const [label, question] = ENDINGS[stage];
  Object.assign($("#end-tournament"), { textContent: label, onclick: () => confirm(question) && change("end-tournament", { stage }) });
});
