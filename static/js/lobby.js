// A hand that was left at a table is settled while the lobby is open, and changes the balance.
const POLL_MS = 2000;

async function reloadOnceSettled(url) {
  try {
    const reply = await fetch(url, { headers: { Accept: "application/json" } });
    if ((await reply.json()).settled) return location.reload();
  } catch {
    // A failed request is tried again, like one for a round that is not yet settled.
  }
  setTimeout(reloadOnceSettled, POLL_MS, url);
}

for (const { dataset } of document.querySelectorAll("[data-unsettled]")) {
  setTimeout(reloadOnceSettled, POLL_MS, dataset.unsettled);
}

// A casino's house edge is fetched when its rules are opened, because a new one takes a while.
async function showEdge(line) {
  line.textContent = "Working out the edge…";
  try {
    const reply = await fetch(line.dataset.edge);
    if (!reply.ok) throw new Error(reply.statusText);
    line.textContent = await reply.text();
  } catch {
    line.textContent = "The edge cannot be worked out just now.";
  }
}

for (const line of document.querySelectorAll("[data-edge]")) {
  const rules = line.closest("details");
  rules.addEventListener("toggle", () => {
    if (rules.open) showEdge(line);
  });
}

// A casino's rules lie over the page, so they close as a dialog would.
for (const rules of document.querySelectorAll(".rules")) {
  const close = () => {
    rules.open = false;
    rules.querySelector("summary").focus();
  };
  rules.querySelector("button").addEventListener("click", close);
  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && rules.open) close();
  });
  document.addEventListener("focusin", ({ target }) => {
    if (!rules.contains(target)) rules.open = false;
  });
}
