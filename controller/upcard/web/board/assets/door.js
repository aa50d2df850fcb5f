// The QR code that guests scan, and how many are waiting.
import { $ } from "/static/dom.js";
import { fitText, write } from "./fit.js";

const ASK_EVERY = 60000; // the table's address changes when it joins a network
let asked = {};

export function drawDoor(door) {
  $("#door").hidden = !door;
  write($("#queue"), door?.queue);
}

export async function findDoor(run) {
  if (asked.run === run && performance.now() - asked.at < ASK_EVERY) return;
  asked = { run, at: performance.now() };
  try {
    const link = await (await fetch("/board/join")).json();
    const picture = $("#door img");
    write($("#link"), link.replace("http://", ""));
    if (picture.alt !== link || !picture.naturalWidth) {
      Object.assign(picture, { alt: link, src: `/board/join.svg?for=${encodeURIComponent(link)}` });
    }
    fitText();
  } catch {
    asked = {};
  }
}
