// Runs a round of a counting drill without leaving the page. The server judges every answer.
import "../keys.js";
import "./keypad.js";
import { countDown, flash, timeAnswer } from "./timing.js";

const UNSENT = "Your answer did not get through. Check your connection, and send it again.";
const SHOW_CARDS = { flash, countdown: countDown };

// Gives the time that the open question has taken, if it is timed.
let timeTaken = null;

async function begin() {
  const turn = document.getElementById("turn");
  timeTaken = null;
  turn?.querySelector("[autofocus]")?.focus({ preventScroll: true });
  if (!turn?.hasAttribute("data-timed")) return;
  const showCards = SHOW_CARDS[turn.dataset.drill];
  if (showCards) {
    const keypad = turn.querySelector("fieldset");
    keypad.disabled = true;
    const milliseconds = await showCards(turn);
    timeTaken = () => milliseconds;
    keypad.disabled = false;
  } else {
    timeTaken = timeAnswer(turn);
  }
  turn.querySelector("#typed").focus({ preventScroll: true });
}

function showAddress(address) {
  history.replaceState(null, "", address);
  if (document.getElementById("turn").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

function complain(form, message) {
  form.querySelector("#answer-error").textContent = message;
  form.elements.answer.focus();
}

async function send(form) {
  if (timeTaken) form.elements.milliseconds.value = Math.round(timeTaken());
  const reply = await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  // The browser sends it again, and shows the page that says what went wrong.
  if (!page.getElementById("turn")) return form.submit();
  if (!reply.ok) return complain(form, page.getElementById("answer-error").textContent);
  document.querySelector("main").replaceChildren(...page.querySelector("main").childNodes);
  showAddress(reply.url);
  begin();
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.id !== "answer") return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  await send(form).catch(() => complain(form, UNSENT));
  form.removeAttribute("aria-busy");
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("#next");
  const upcoming = document.getElementById("upcoming");
  if (!link || !upcoming || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // Next lies where Check was, and a double tap on Check would skip the working.
  if (event.detail === 2) return;
  document.getElementById("turn").replaceWith(upcoming.content);
  upcoming.remove();
  document.querySelector("main > .note")?.remove();
  showAddress(link.href);
  begin();
});

begin();
