// Sends moves one at a time, and catches the table up after a lost connection.
import { catchUp } from "./dealing.js";
import { notify, show } from "./update.js";

const table = document.getElementById("main");
const offline = document.getElementById("offline");
const PUSH_MS = 1000;
const RETRY_MS = 1500;
const FAILURES = {
  403: "The server refused this page. Reload it; if that fails, the host must check BLACKJACK_URL.",
  503: "The server cannot save moves just now. Nothing is lost: try again shortly.",
};
let retry = null;

export const isBusy = () => table.hasAttribute("aria-busy");

export async function whileBusy(work) {
  setBusy(true);
  try {
    await work;
  } finally {
    setBusy(false);
  }
}

// A button with a title is unavailable for a reason of its own.
function setBusy(busy) {
  if (busy) table.setAttribute("aria-busy", "true");
  else table.removeAttribute("aria-busy");
  for (const button of table.querySelectorAll("#controls .move:not([title])")) button.ariaDisabled = busy || null;
}

export async function refresh() {
  clearTimeout(retry);
  let html;
  try {
    const reply = await fetch(table.dataset.url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10000) });
    if (reply.status === 404) return location.reload();
    if (!reply.ok) throw new Error(reply.statusText);
    html = await reply.text();
  } catch {
    offline.hidden = false;
    retry = setTimeout(refresh, RETRY_MS);
    return;
  }
  offline.hidden = true;
  await show(html);
}

async function awaitPush(version) {
  const giveUp = Date.now() + PUSH_MS;
  while (Number(document.getElementById("felt").dataset.version) < version) {
    if (Date.now() > giveUp) return refresh();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  await catchUp();
}

async function receive(xhr) {
  if (xhr.status === 204) return awaitPush(Number(xhr.getResponseHeader("X-Version")));
  if (xhr.status === 200) {
    offline.hidden = true;
    return show(xhr.response);
  }
  // The move may or may not have been played, so ask rather than send it again.
  await refresh();
  if (offline.hidden) notify(FAILURES[xhr.status] ?? "That did not get through. This is the table now.");
}

const isMove = (event) => event.detail.requestConfig.verb === "post" && !event.detail.elt.closest("dialog");

table.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-XSRF-TOKEN"] = document.cookie.match(/(?:^|; )XSRF-TOKEN=(\w+)/)?.[1] ?? "";
  if ("live" in table.dataset) detail.headers["X-Live"] = "1";
});

table.addEventListener("htmx:beforeRequest", (event) => {
  if (!isMove(event)) return;
  if (isBusy()) return event.preventDefault();
  const { xhr } = event.detail;
  whileBusy(new Promise((done) => xhr.addEventListener("loadend", done)).then(() => receive(xhr)));
});

addEventListener("online", refresh);
document.addEventListener("table:stale", refresh);
addEventListener("pageshow", (event) => event.persisted && refresh());
document.addEventListener("visibilitychange", () => document.hidden || isBusy() || refresh());
