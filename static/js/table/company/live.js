// Keeps a shared or watched table current: by socket, or by polling wherever no socket is open.
import { isBusy, refresh, showOffline } from "../connection.js";
import { show } from "../update.js";
import {} from "./awake.js";
import {} from "./clock.js";
import { showReaction } from "./reactions.js";

const table = document.getElementById("main");
const offline = document.getElementById("offline");
const POLL_MS = 1500;
// The server sends an empty message when it has had no news for 6 s, so silence means a dead line.
const SILENCE_MS = 8000;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30000;
let socket = null;
let reconnectWaitMs = FIRST_WAIT_MS;
let timer = null;

function connect() {
  disconnect();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${table.dataset.url}live/`);
  socket.onclose = connectLater;
  socket.onmessage = ({ data }) => {
    table.dataset.live = "";
    reconnectWaitMs = FIRST_WAIT_MS;
    clearTimeout(timer);
    timer = setTimeout(onSilence, SILENCE_MS);
    if (!data) return;
    offline.hidden = true;
    if (data.startsWith("{")) showReaction(JSON.parse(data));
    else show(data, onOtherViewer);
  };
  timer = setTimeout(connectLater, SILENCE_MS);
}

function connectLater() {
  if ("live" in table.dataset) refresh();
  disconnect();
  timer = setTimeout(connect, reconnectWaitMs * (1 + Math.random()));
  reconnectWaitMs = Math.min(2 * reconnectWaitMs, LONGEST_WAIT_MS);
}

function onSilence() {
  showOffline("Connection lost.");
  connectLater();
}

// A plain request settles who is signed in. If a proxy drops the socket's cookie, polling goes on.
function onOtherViewer() {
  reconnectWaitMs = LONGEST_WAIT_MS;
  connectLater();
}

function disconnect() {
  clearTimeout(timer);
  delete table.dataset.live;
  if (!socket) return;
  socket.onclose = null;
  socket.onmessage = null;
  socket.close();
}

async function poll() {
  if (!("live" in table.dataset) && !isBusy()) await refresh();
  setTimeout(poll, POLL_MS);
}

table.addEventListener("click", (event) => {
  if (!event.target.closest("[data-invite]")) return;
  event.preventDefault();
  document.getElementById("invite").click();
});
addEventListener("online", connect);
addEventListener("offline", disconnect);
setTimeout(poll, POLL_MS);
connect();
