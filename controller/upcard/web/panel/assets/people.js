// Changes to players. Each first says what it does to whose chips, and to their place in a tournament.
import { change, onState } from "./api.js";
import { chips, toast } from "./dom.js";

export let seats = [];
let table;

onState((state) => {
  table = state;
  seats = state.view.seats.map((seat, i) => ({ ...seat, ...state.players[i], staking: state.can_void && seat.hands.length > 0 }));
});

export const called = ({ name, seat }) => name || `Seat ${seat}'s guest`;
export const isNobody = ({ name, played, staking, bot, entry }) => !(name || played || staking || bot || entry === "in");
// Seats that are already free go to those ahead of this guest.
export const nextInQueue = () => table.queue[seats.filter((one) => one.free_for_phone).length];

// A seat's chips are shown less its stakes while a round is in play. An entrant's evening balance is not on show.
function holding(one) {
  if (table.real_chips) return "";
  if (one.entry) return " with their evening's chips";
  return ` with ${chips(one.chips)} chips${one.staking ? " and whatever this hand returns" : ""}`;
}

const keeping = (one) => (one.entry === "in" ? " with their chips and their place in the tournament" : holding(one));

// What becomes of someone who gives up a seat.
function makesWay(one) {
  if (isNobody(one)) return "";
  const goes = one.bot ? `${one.name} stops playing.` : `${called(one)} goes on the away list${holding(one)}.`;
  return one.entry === "in" ? `${goes} That forfeits their place in the tournament.` : goes;
}

function whoFollows(one) {
  const watches = table.tournament?.stage === "under way" ? " They watch until the tournament ends." : "";
  if (one.takes_phone && nextInQueue()) {
    // A waiting change may free another seat first.
    return `${table.waiting.length ? "Whoever is next" : nextInQueue().name} takes seat ${one.seat} from the queue.${watches}`;
  }
  if (table.real_chips || one.bot) return "";
  return `The next player at seat ${one.seat} starts with ${chips(table.buy_in)}${table.tournament ? " for the evening" : ""}.${watches}`;
}

// The table refuses it if another phone has changed any of `people` while the dialog was open.
function ask(question, action, details, ...people) {
  const seen = people.map(({ player, name, seat }) => [player, name, seat ?? 0]);
  const stage = table.tournament?.stage ?? null;
  return confirm(question.filter(Boolean).join("\n")) && change(action, { ...details, seen, stage });
}

export function rename(one, name) {
  const question = one.name ? `Rename ${one.name} to ${name}?` : `Name the player at seat ${one.seat} ${name}?`;
  const same = `It is the same player${keeping(one)}.${one.seat && !isNobody(one) ? " For someone else, use Leave first." : ""}`;
  return ask([question, same], "name", { player: one.player, name }, one);
}

export function move(one, to) {
  const there = seats[to - 1];
  const swaps = isNobody(there) ? "" : `${called(there)} moves to seat ${one.seat}${keeping(there)}.`;
  return ask([`${called(one)} moves to seat ${to}${keeping(one)}.`, one.seat ? swaps : makesWay(there)], "move", { player: one.player, seat: to }, one, there);
}

export const leave = (one) => ask([makesWay(one), whoFollows(one)], "leave", { player: one.player }, one);

export function give(one, typed, sign) {
  const amount = typed.trim();
  if (!/^[\d.,]/.test(amount)) return toast("Type how many chips first, like 250.", true);
  const question = sign ? `Take ${amount} chips from ${called(one)}?` : `Give ${called(one)} ${amount} chips?`;
  const which = one.entry && "This changes their evening's chips. Their tournament chips stay as they are.";
  return ask([question, which], "chips", { player: one.player, amount: sign + amount }, one);
}

export function revoke({ id, name, seat }) {
  const one = seats[seat - 1];
  const effects = one ? [makesWay(one), whoFollows(one)] : [`${name} stays on the away list.`];
  const question = [`Revoke ${name}'s phone?`, "It can no longer play as them, but it can join again under another name.", ...effects];
  return ask(question, "revoke-player", { phone: id }, ...(one ? [one] : []));
}

export const dequeue = ({ id, name }) => confirm(`Remove ${name} from the queue?\nThey can join it again, at the back.`) && change("dequeue", { phone: id }, "Removed.");

export const clearQueue = () => confirm("Clear the queue?\nEveryone in it loses their place. They can join it again.") && change("clear-queue", {}, "The queue is cleared.");

export function newEvening() {
  const ends = table.tournament && `This also ends tournament ${table.tournament.number}.`;
  const fresh = "Everyone's chips go back to a fresh buy-in, and the away list is emptied. The history is kept.";
  const freed = "Phones that are not connected lose their seats, and their places in the queue.";
  return ask(["Start a new evening?", ends, "The big screen shows this evening's final sheet.", fresh, freed], "new-evening");
}
