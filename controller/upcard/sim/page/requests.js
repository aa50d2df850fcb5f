// The link to the panel says how many requests wait there, for a host who is watching the felt.
import { connect } from "/static/live.js";

const link = document.querySelector("header a");
const counts = { table: 0, hosts: 0 };

function show(changes) {
  Object.assign(counts, changes);
  const count = counts.table + counts.hosts;
  link.textContent = count ? `${count} request${count === 1 ? "" : "s"}` : "Panel";
  link.classList.toggle("asking", count > 0);
  document.title = count ? `(${count}) Upcard` : "Upcard";
}

export const showRequests = (count) => show({ table: count });

connect(
  "/panel/api/host-request-count",
  (parts) => "count" in parts && show({ hosts: parts.count }),
  () => show({ hosts: 0 }),
);
