// Keeps the placard in step with a game's form. Its figures are never shown for other answers.
const PAUSE_MS = 200;
const PATIENCE_MS = 30_000;

const form = document.getElementById("game-form");
const placard = document.getElementById("placard");
const failure = document.getElementById("placard-failed");
let latest = new AbortController();

function draftAddress() {
  const answers = new URLSearchParams(new FormData(form));
  answers.delete("csrfmiddlewaretoken");
  answers.delete("client_seed");
  return `${form.action}?${answers}`;
}

async function fetchPlacard(address, signal) {
  try {
    const reply = await fetch(address, { headers: { "X-Placard": "1" }, signal });
    return reply.ok ? await reply.text() : null;
  } catch {
    return null;
  }
}

async function refresh(request) {
  if (request !== latest) return;
  const address = draftAddress();
  history.replaceState(null, "", address);
  setTimeout(() => request.abort(), PATIENCE_MS);
  const markup = await fetchPlacard(address, request.signal);
  if (request !== latest) return;
  placard.innerHTML = markup ?? "";
  placard.removeAttribute("aria-busy");
  failure.hidden = markup !== null;
}

// The placard says what is wrong with the new answers, so a refusal of the old ones must go.
function forgetRefusal() {
  for (const list of form.querySelectorAll(".errorlist")) list.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
}

function startOver() {
  latest.abort(); // The server then stops computing a book that nobody waits for.
  latest = new AbortController();
  placard.setAttribute("aria-busy", "true");
  failure.hidden = true;
  forgetRefusal();
  setTimeout(refresh, PAUSE_MS, latest);
}

function wasChanged(field) {
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.options) return !field.selectedOptions[0].defaultSelected && field.querySelector("[selected]");
  return field.value !== field.defaultValue;
}

form.addEventListener("input", startOver);
// On a slow connection, an answer can change before this script has arrived.
if ([...form.querySelectorAll(".question :is(input, select)")].some(wasChanged)) startOver();

// Another casino has other rules, but the answers about who plays go along to its form.
for (const link of form.querySelectorAll(".venue a")) {
  link.addEventListener("click", () => {
    const whoPlays = document.getElementById("who-plays").elements;
    const answers = [...new FormData(form)].filter(([name]) => whoPlays.namedItem(name));
    link.search = new URLSearchParams(answers);
  });
}
