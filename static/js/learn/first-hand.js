// Fetches each step of the first hand, so that its cards are dealt as at a table. Without this, each step is a page.
import {} from "../keys.js";
import { catchUp, queueFelt, say } from "../table/felt/dealing.js";
import { sound } from "../table/sound.js";
import {} from "../table/taps.js";

const byId = (id) => document.getElementById(id);
const table = byId("main");
let shownQuery = location.search;

table.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (table.hasAttribute("aria-busy")) return;
  const query = new URLSearchParams(new FormData(event.target));
  query.set(event.submitter.name, event.submitter.value);
  table.setAttribute("aria-busy", "true");
  try {
    await go(`${location.pathname}?${query}`);
  } finally {
    table.removeAttribute("aria-busy");
  }
});

async function go(address) {
  let reply;
  let page;
  try {
    reply = await fetch(address, { signal: AbortSignal.timeout(10000) });
    page = new DOMParser().parseFromString(await reply.text(), "text/html");
  } catch {
    return notify("The connection was lost. Your place is kept, so try that again.");
  }
  if (!reply.ok) return notify("The server cannot answer just now. Try that again shortly.");
  // Another tab may have changed My game, or who is signed in.
  const isSameGame = page.getElementById("main").dataset.game === table.dataset.game;
  if (!isSameGame || page.body.dataset.viewer !== document.body.dataset.viewer) return location.assign(reply.url);
  const notice = page.getElementById("notice").textContent;
  if (notice) return notify(notice);
  history.pushState(null, "", reply.url);
  shownQuery = location.search;
  await show(page);
}

function notify(text) {
  byId("notice").textContent = text;
}

// The words wait for the cards that they are about.
async function show(page) {
  const felt = page.getElementById("felt");
  const hasNewCards = felt.querySelector("#story").textContent !== byId("story").textContent;
  document.title = page.title;
  if (hasNewCards) {
    queueFelt(felt);
    await catchUp();
  }
  const hadFocus = byId("controls").contains(document.activeElement);
  for (const id of ["place", "controls"]) byId(id).replaceWith(page.getElementById(id));
  for (const line of table.querySelectorAll("[data-say]")) say(line.textContent);
  if (hasNewCards && table.querySelector(".result--win, .result--blackjack")) sound("win");
  // Focus never lands on an action, where Enter would play it unread.
  if (hadFocus) (table.querySelector(".move--deal") ?? byId("dock")).focus({ preventScroll: true });
}

// Cards are only ever dealt forwards, so Back loads its step afresh. A link within the page changes no step.
addEventListener("popstate", () => {
  if (location.search !== shownQuery) location.reload();
});
