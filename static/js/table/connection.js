// Sends moves one at a time, and catches the table up after a lost connection.
import { catchUp, feltVersion } from "./felt/dealing.js";
import { setServerTime } from "./time.js";
import { notify, show } from "./update.js";

const table = document.getElementById("main");
const offline = document.getElementById("offline");
const PUSH_WAIT_MS = 1000;
const RETRY_MS = 1500;
const MESSAGE_BY_STATUS = {
  403: "The server refused this page. Reload it; if that fails, the host must check BLACKJACK_URL.",
  429: "The server is getting too many requests from you, so that move was not played. Try it again.",
  503: "The server cannot save moves just now. Try again shortly.",
};
let retryTimer = null;
let unansweredMove = null; // A move whose reply did not come.

const currentStep = () => document.getElementById("controls").dataset.step;
export const csrfHeader = () => ({ "X-XSRF-TOKEN": document.cookie.match(/(?:^|; )XSRF-TOKEN=(\w+)/)?.[1] ?? "" });
export const isBusy = () => table.hasAttribute("aria-busy");

export async function whileBusy(work) {
  setBusy(true);
  try {
    await work;
  } finally {
    setBusy(false);
  }
}

// A button with a title is already unavailable for another reason, so it is left alone.
function setBusy(busy) {
  if (busy) table.setAttribute("aria-busy", "true");
  else table.removeAttribute("aria-busy");
  for (const button of table.querySelectorAll("#controls .move:not([title])")) {
    button.ariaDisabled = busy || null;
  }
}

export function showOffline(cause) {
  offline.textContent = `${cause} Your cards are safe, and the table will catch up by itself.`;
  offline.hidden = false;
}

export async function refresh() {
  clearTimeout(retryTimer);
  let html;
  let isServerBusy = false;
  try {
    const reply = await fetch(table.dataset.url, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(10000) });
    if (reply.status === 404) return location.reload();
    isServerBusy = reply.status === 429 || reply.status === 503;
    if (!reply.ok) throw new Error(reply.statusText);
    setServerTime(Number(reply.headers.get("X-Now")));
    html = await reply.text();
  } catch {
    showOffline(isServerBusy ? "The server cannot answer just now." : "Connection lost.");
    retryTimer = setTimeout(refresh, RETRY_MS);
    return;
  }
  offline.hidden = true;
  await show(html);
  reportUnanswered();
}

// A seat's step changes with each of its moves. If it is still the same, the move was not played.
function reportUnanswered() {
  if (unansweredMove?.step === currentStep()) {
    notify(MESSAGE_BY_STATUS[unansweredMove.status] ?? "That did not get through. This is the table now.");
  }
  unansweredMove = null;
}

async function awaitPush(version) {
  const deadline = performance.now() + PUSH_WAIT_MS;
  while (feltVersion() < version) {
    if (performance.now() > deadline) return refresh();
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  await catchUp();
}

async function handleMoveReply(xhr, step) {
  if (xhr.status === 204) return awaitPush(Number(xhr.getResponseHeader("X-Version")));
  if (xhr.status === 200) {
    offline.hidden = true;
    return show(xhr.response);
  }
  // The move may or may not have been played, so ask rather than send it again.
  unansweredMove = { step, status: xhr.status };
  await refresh();
}

const isPost = (event) => event.detail.requestConfig.verb === "post";
const isMove = (event) => isPost(event) && !event.detail.elt.closest("dialog");

document.addEventListener("htmx:configRequest", ({ detail }) => {
  // A button on the felt belongs to a form elsewhere, and htmx has not seen it.
  const button = detail.triggeringEvent?.submitter;
  if (button?.matches("#felt *")) detail.formData.set(button.name, button.value);
  Object.assign(detail.headers, csrfHeader());
  if ("live" in table.dataset) detail.headers["X-Live"] = "1";
});

table.addEventListener("htmx:beforeRequest", (event) => {
  if (!isMove(event)) return;
  if (isBusy()) return event.preventDefault();
  const { xhr } = event.detail;
  const step = event.detail.elt.closest("#controls") && currentStep();
  const ended = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
  whileBusy(ended.then(() => handleMoveReply(xhr, step)));
});

// Any other request that fails was fetching a dialog or saving a setting.
for (const name of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(name, async (event) => {
    if (isMove(event)) return;
    document.getElementById("dialog").close();
    await refresh();
    notify(isPost(event) ? "That setting may not have been saved." : "That could not be loaded. Try again.");
  });
}

addEventListener("online", refresh);
document.addEventListener("table:stale", refresh);
addEventListener("storage", ({ key }) => {
  if (key === "blackjack.viewer") refresh();
});
addEventListener("pageshow", (event) => {
  if (event.persisted) refresh();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !isBusy()) refresh();
});
