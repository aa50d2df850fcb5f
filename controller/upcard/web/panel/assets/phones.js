// The Phones tab's rows: hosts, players, queued guests and viewers.
import { act, call, onState } from "./api.js";
import { $, counted, el, redraw, split, toast } from "./dom.js";
import { revoke } from "./people.js";
import { remover } from "./queue.js";

const when = (time) => new Date(time).toLocaleString("en", { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

function lastUse({ here, used }) {
  if (here) return el("small", { className: "good" }, "In use now");
  return el("small", {}, used ? `Last used ${when(used)}` : "Not connected");
}

function revokeHost(one) {
  const question = one.isThis ? "Revoke this phone?" : `Revoke ${one.name}, a host since ${when(one.paired)}?`;
  if (!confirm(`${question}\nIt cannot open the panel until it gives the host code, or a host approves it.`)) return;
  call("revoke", { id: one.id }).catch((error) => toast(error.message, true));
}

const revoker = (one, onclick) => el("button", { className: "danger", ariaLabel: `Revoke ${one.name}`, onclick }, "Revoke");
const ROLES = {
  host: (one) => [`${one.approved ? "Approved" : "Paired"} ${when(one.paired)}`, revoker(one, () => revokeHost(one))],
  player: (one) => [one.seat ? `Seat ${one.seat}` : "Away from the table", revoker(one, () => revoke(one))],
  queued: (one) => [`Number ${one.place} in the queue`, remover(one)],
};

function row(one) {
  const [about, button] = ROLES[one.role](one);
  const role = el("span", { className: `tag ${one.role}` }, one.role);
  return split([el("bdi", {}, one.name), one.isThis && " (this one)", role, el("br"), el("small", {}, about), el("br"), lastUse(one)], button, "li");
}

const rows = (all) => (all.length ? all.map(row) : [el("li", { className: "note" }, "None")]);

function allowedRow(address) {
  const forget = el("button", { ariaLabel: `Forget ${address}`, onclick: () => act("forget-address", { address }) }, "Forget");
  return split(address, forget, "li");
}

onState(({ phones, this_phone, viewers, pairs, locks, allowed_addresses }) => {
  $("#allowed").hidden = !allowed_addresses.length;
  redraw($("#allowed ul"), allowed_addresses, (all) => all.map(allowedRow));
  const all = phones.map((one) => ({ ...one, isThis: one.id === this_phone }));
  redraw($("#hosts"), all.filter(({ role }) => role === "host"), rows);
  redraw($("#guests"), all.filter(({ role }) => role !== "host"), rows);
  $("#hosts").hidden = !pairs;
  const adding = locks.lock_pairing ? "type the host code there" : "ask there, and approve the request here. The host code works there too";
  $("#how-to-pair").textContent = pairs ? `Hosts can work the table. To add one, open /pair on that phone and ${adding}.` : "This computer is the only host. To pair phones, start the simulator with --share.";
  $("#viewers").textContent = `${counted(viewers, "viewer")} of the big screen, not counting hosts`;
});
