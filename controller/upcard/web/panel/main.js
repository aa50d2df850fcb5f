// The tabs.
import { follow } from "./api.js";
import { $, toast } from "./dom.js";
import { loadHistory } from "./history.js";
import { loadSettings } from "./settings.js";
import "./keypad.js";
import "./phones.js";
import "./players.js";
import "./table.js";

const LOADERS = { "#game": loadSettings, "#history": loadHistory };

function showTab() {
  const links = [...document.querySelectorAll("nav a")];
  const current = links.find((link) => link.hash === location.hash) ?? links[0];
  for (const link of links) {
    $(link.hash).hidden = link !== current;
    link.ariaCurrent = String(link === current);
  }
  scrollTo(0, 0);
  LOADERS[current.hash]?.().catch((error) => toast(error.message, true));
}

addEventListener("hashchange", showTab);
$("#toast").onclick = () => ($("#toast").hidden = true);
showTab();
follow();
