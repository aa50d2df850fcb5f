// The Table tab: what the players see, the controls, and the health of the devices.
import { act, change, onState } from "./api.js";
import { $, chips, el, hand, hands, redraw, split, who } from "./dom.js";
import { progress } from "./tournament.js";

// The question has no number in it, since a tournament counts its own rounds.
export const askToVoid = (round) => confirm("Void this round? Every stake goes back.") && act("void", { round });

function felt({ dealer, seats, turn, cards_left }, blackjackPays) {
  const place = (seat) => {
    const ready = seat.bet === null ? "ready" : `ready with ${chips(seat.bet)}`; // a tournament's bets are secret
    const about = seat.chips === null ? [seat.ready && "in"] : [seat.ready && ready, chips(seat.chips)];
    const heading = split(who(seat), about.filter(Boolean).join(" · "));
    return el("div", { className: seat.seat === turn ? "place turn" : "place" }, heading, ...hands(seat, blackjackPays));
  };
  const shoe = el("small", {}, `${cards_left} cards left`);
  return [el("div", { className: "place" }, split("Dealer", shoe), hand(dealer)), ...seats.map(place)];
}

function health({ off, displays, shoe, broker, books, stuck, free, version }) {
  const troubles = [...new Set(displays.map(({ trouble }) => trouble).filter(Boolean))];
  const line = (text, bad) => el("li", { className: bad ? "bad" : "" }, text);
  if (off) return [line(`${off} Nothing is known of its parts.`, true)];
  return [
    line(`Displays: ${displays.filter(({ trouble }) => !trouble).length} of ${displays.length} working`),
    ...troubles.map((trouble) => line(trouble, true)),
    ...[shoe, broker].filter(Boolean).map(({ text, bad }) => line(text, bad)),
    ...(books ? [line(books, true)] : []),
    line(stuck.length ? `Stuck buttons: ${stuck.join(", ")}` : "No stuck buttons", stuck.length),
    line(`Disk: ${free} GB free`, free < 0.05),
    line(`Version ${version}`),
  ];
}

onState(({ view, tournament, blackjack_pays, dealing, held, can_void, connected, running, health: { displays, shoe, broker, books, disk_free, version } }) => {
  const off = connected ? !running && "The table is off." : "The table is not answering.";
  document.body.classList.toggle("off", Boolean(off));
  const round = view.round ? `Round ${view.round} · ${view.phase}` : view.phase;
  $("#phase").textContent = off || (tournament ? `Tournament · ${progress(tournament, view.tournament).toLowerCase()}` : round);
  const banner = off ? `${off} This is how it last stood.` : view.pause ? `Paused: ${view.pause}` : view.announcement;
  Object.assign($("#banner"), { textContent: banner, hidden: !banner });
  redraw($("#felt"), view, () => felt(view, blackjack_pays));
  const stuck = view.seats.flatMap(({ seat, stuck }) => stuck.map((button) => `seat ${seat} ${button}`));
  redraw($("#health"), { off, displays, shoe, broker, books, stuck, free: (disk_free / 1e9).toFixed(2), version }, health);
  $("#pause").textContent = held ? "Resume" : "Pause";
  $("#pause").onclick = () => act(held ? "resume" : "pause");
  $("#void").disabled = !can_void;
  $("#void").onclick = () => askToVoid(view.round);
  $("#shuffle").onclick = () => change("shuffle", {}, dealing?.keypad ? "The table is asking for a shuffle. Shuffle the cards, and answer on the Deal tab." : "Shuffled.");
});
