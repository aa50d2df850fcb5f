// The side drawer: the round's log, and faults to pull.

const drawer = document.querySelector("#drawer");
const toggle = document.querySelector("#drawer-toggle");
const log = document.querySelector("#log");

toggle.addEventListener("click", () => {
  drawer.hidden = !drawer.hidden;
  toggle.setAttribute("aria-expanded", String(!drawer.hidden));
  log.scrollTop = log.scrollHeight;
});

function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

// A fault is the rest of its script line. One that lasts is a switch; the others just happen.
function faultButton({ label, fault, lasts }, group, send) {
  const button = element("button", { textContent: label, value: label });
  button.setAttribute("aria-label", `${group}: ${label}`);
  if (lasts) button.dataset.fault = fault;
  button.addEventListener("click", () => {
    send(`${button.getAttribute("aria-pressed") === "true" ? "mend" : "fault"} ${fault}`);
  });
  return button;
}

export function buildFaults(table, send) {
  const rows = table.faults.map(({ group, faults }) => {
    const row = element("div");
    row.append(element("span", { textContent: group }));
    row.append(...faults.map((fault) => faultButton(fault, group, send)));
    return row;
  });
  document.querySelector("#faults").replaceChildren(...rows);
}

export function showFaults(faults) {
  for (const button of drawer.querySelectorAll("[data-fault]")) {
    button.setAttribute("aria-pressed", String(faults.includes(button.dataset.fault)));
    button.textContent = faults.includes(button.dataset.fault) ? `Undo: ${button.value}` : button.value;
  }
}

export function showLog(lines) {
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 30;
  log.replaceChildren(
    ...lines.map((line) => element("li", { textContent: line, className: /^Round \d/.test(line) ? "round" : "" })),
  );
  if (following) log.scrollTop = log.scrollHeight;
}
