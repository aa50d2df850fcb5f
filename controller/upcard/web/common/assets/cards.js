// Large cards, for the big screen and a guest's phone.
import { el } from "./dom.js";

// The selector keeps a phone from drawing a suit as an emoji.
const PIPS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };

function card(code, faceDown) {
  if (code === "??") return el("span", { className: "card down", role: "img", ariaLabel: faceDown });
  const [rank, pip] = [code[0].replace("T", "10"), PIPS[code[1]] ?? ""];
  const marks = [el("b", {}, rank), el("i", {}, pip)];
  return el("span", { className: /[DH]$/.test(code) ? "card red" : "card", role: "img", ariaLabel: rank + pip }, ...marks);
}

// Only a card that is new or turned over is replaced, so only that one moves.
export function layCards(row, codes, faceDown) {
  codes.forEach((code, i) => {
    const old = row.children[i];
    if (old?.dataset.code === code) return;
    const made = card(code, faceDown);
    made.dataset.code = code;
    made.classList.add(old?.dataset.code === "??" ? "turned" : "dealt");
    if (old) old.replaceWith(made);
    else row.append(made);
  });
  while (row.children.length > codes.length) row.lastChild.remove();
  row.style.setProperty("--count", codes.length);
}
