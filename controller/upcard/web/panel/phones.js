// The Phones tab: who has paired. The simulator needs no pairing, and has no such tab.
import { call, onState } from "./api.js";
import { $, el, redraw, split, toast } from "./dom.js";

function phone(about, isThis) {
  const revoke = el("button", { className: "danger" }, "Revoke");
  revoke.onclick = () => call("revoke", { id: about.id }).catch((error) => toast(error.message, true));
  const paired = `paired at seat ${about.seat} on ${new Date(about.time).toLocaleDateString()}`;
  return split([about.kind, isThis && " (this one)", el("br"), el("small", {}, paired)], revoke, "li");
}

onState(({ phones, this_phone }) => {
  $('nav a[href="#phones"]').hidden = !phones;
  redraw($("#phone-list"), phones ?? [], (all) => all.map((one) => phone(one, one.id === this_phone)));
});
