// Keeps a shared or watched table current: by socket, or by polling wherever no socket is open.
import { isBusy, refresh } from "./connection.js";
import { show } from "./update.js";

const table = document.getElementById("main");
const POLL_MS = 1500;
const SILENCE_MS = 45000;
const LONGEST_WAIT_MS = 30000;
let socket = null;
let wait = 500;
let timer = null;

function connect() {
  drop();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${table.dataset.url}live/`);
  socket.onclose = () => {
    drop();
    timer = setTimeout(connect, wait * (1 + Math.random()));
    wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  };
  // The server sends an empty message when it has no news, so silence means a dead line.
  socket.onmessage = ({ data }) => {
    table.dataset.live = "";
    wait = 500;
    clearTimeout(timer);
    timer = setTimeout(connect, SILENCE_MS);
    if (!data) return;
    document.getElementById("offline").hidden = true;
    show(data);
  };
  timer = setTimeout(connect, SILENCE_MS);
}

function drop() {
  clearTimeout(timer);
  delete table.dataset.live;
  if (socket) Object.assign(socket, { onclose: null, onmessage: null }).close();
}

async function poll() {
  if (!("live" in table.dataset) && !isBusy()) await refresh();
  setTimeout(poll, POLL_MS);
}

// This device's clock may be wrong, so the countdown goes by the server's.
const serverAhead = Number(table.dataset.now) - (performance.timeOrigin + performance.getEntriesByType("navigation")[0].responseStart) / 1000;
const title = document.title;

function tick() {
  const clock = document.querySelector("[data-deadline]");
  if (clock) {
    const left = Math.max(0, Math.ceil(Number(clock.dataset.deadline) - serverAhead - Date.now() / 1000));
    clock.textContent = `${left} s`;
    clock.toggleAttribute("data-urgent", left <= 5);
  }
  const awaited = "awaited" in document.getElementById("controls").dataset;
  document.title = awaited && document.hidden ? `Your turn! ${title}` : title;
}

table.addEventListener("click", (event) => {
  if (!event.target.closest("[data-invite]")) return;
  event.preventDefault();
  document.getElementById("invite").click();
});
for (const name of ["table:laid", "table:shown", "visibilitychange"]) document.addEventListener(name, tick);
addEventListener("online", connect);
addEventListener("offline", drop);
setInterval(tick, 250);
setTimeout(poll, POLL_MS);
tick();
connect();
