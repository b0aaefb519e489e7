// The practice table's box for the count. Its buttons do what a phone's number keys cannot.
import { say } from "./felt/dealing.js";

const table = document.getElementById("main");
const countBox = () => document.getElementById("said");

function withOtherSign(typed) {
  return /^[-−]/.test(typed) ? typed.slice(1) : `−${typed.replace("+", "")}`;
}

function withAdded(typed, amount) {
  const count = (Number(typed.replace("−", "-").replace(/\s*½/, ".5").replace(",", ".")) || 0) + amount;
  return count > 0 ? `+${count}` : String(count).replace("-", "−");
}

// The box keeps the focus, so that a phone's keyboard neither closes nor moves the buttons.
table.addEventListener("mousedown", (event) => {
  if (event.target.closest(".question .edit") && document.activeElement === countBox()) event.preventDefault();
});

table.addEventListener("click", ({ target }) => {
  const button = target.closest(".question .edit");
  if (!button) return;
  const box = countBox();
  const typed = box.value.trim();
  box.value = button.dataset.add ? withAdded(typed, button.dataset.add * box.form.dataset.step) : withOtherSign(typed);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  say(box.value);
});

// A digit or a sign typed anywhere at the table begins an answer.
document.addEventListener("keydown", (event) => {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (!countBox() || hasModifier || !/^[\d+−-]$/.test(event.key) || event.target.closest("input, dialog")) return;
  countBox().focus();
  countBox().select();
});

document.addEventListener("input", ({ target }) => {
  if (target === countBox()) document.getElementById("notice").hidden = true;
});

// The server works out the index plays now, so that it can grade the shoe without a wait.
fetch(table.dataset.indices).catch(() => {});
