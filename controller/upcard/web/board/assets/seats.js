// The seats that are taken, in an arc along the rail.
import { $, el } from "/static/dom.js";
import { write } from "./fit.js";
import { drawHands } from "./hands.js";

function newSeat(number) {
  const part = (tag, className, ...children) => el(tag, { className }, ...children);
  const name = part("h2", "name fit", el("bdi"));
  const plate = part("div", "plate", name, part("p", "chips fit"), el("span", { className: "clock", role: "timer" }));
  const spot = part("div", "spot", part("span", "chip fit"));
  return el("div", { id: `seat-${number}` }, part("div", "hands"), spot, part("p", "aside fit"), part("p", "status fit", el("span")), plate);
}

// Those that are lost are taken away, as a dealer would.
function drawSideBets(place, seat, isNarrow) {
  const live = seat.side_bets.filter(({ won }) => won !== false);
  const wins = live.filter(({ won }) => won);
  const each = live.map(({ title, short, says }) => `${live.length > 1 ? short : title} ${says}`).join(" · ");
  const summed = `${wins.map(({ short }) => short).join(", ")} ${seat.side_bets_won}`;
  write(place, isNarrow && wins.length && live.length > 2 ? summed : each || seat.side_bets_lost);
  place.classList.toggle("wins", wins.length > 0);
}

export function drawSeats(seats, words) {
  const row = $("#seats");
  const wanted = seats.map(({ seat }) => $(`#seat-${seat}`) ?? newSeat(seat));
  // A seat that is put back in the page would deal its cards again.
  for (const old of [...row.children]) if (!wanted.includes(old)) old.remove();
  wanted.forEach((one, i) => row.children[i] === one || row.insertBefore(one, row.children[i] ?? null));

  const inPlay = seats.some((seat) => seat.hands.length);
  row.classList.toggle("split", seats.some((seat) => seat.hands.length > 1));
  row.classList.toggle("few", seats.length <= 4);
  seats.forEach((seat, i) => {
    const element = wanted[i];
    const find = (selector) => element.querySelector(selector);
    const marks = ["turn", "ready", "bot", "paid"].filter((mark) => seat[mark]);
    element.className = ["seat", seat.tone, ...marks, seat.hands.length ? "plays" : inPlay ? "waits" : ""].join(" ");
    element.style.setProperty("--hands", seat.hands.length);
    element.style.setProperty("--lift", ((i - (seats.length - 1) / 2) / Math.max(3, seats.length) * 2) ** 2);
    write(find("bdi"), seat.name);
    write(find(".chips"), seat.chips);
    write(find(".clock"), seat.seconds);
    write(find(".status span"), seat.says);
    write(find(".chip"), seat.bet);
    drawSideBets(find(".aside"), seat, seats.length > 4);
    drawHands(find(".hands"), seat.hands, words);
  });
}
