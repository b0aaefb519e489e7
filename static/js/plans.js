// The planners work as plain forms. This keeps the address and the form in step with the answer.

// A full queue is a 429, and its reply is an answer that says so and asks again.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status !== 429 || !detail.serverResponse.includes('id="answer"')) return;
  detail.shouldSwap = true;
  detail.isError = false;
});

function follow() {
  const answer = document.getElementById("answer");
  const { address, ramp, running } = answer.dataset;
  const { pathname, search } = new URL(address);
  if (search !== location.search) history.replaceState(null, "", pathname + search);
  document.getElementById("secret").textContent = address;

  const rampBox = document.getElementById("id_ramp");
  if (ramp && document.activeElement !== rampBox) rampBox.value = ramp;

  for (const box of document.querySelectorAll(".planner__form :is(input, select)")) {
    const isWrong = document.getElementById(`${box.id}_error`) !== null;
    box.setAttribute("aria-invalid", isWrong);
    box.setAttribute("aria-errormessage", `${box.id}_problem`);
  }
  // A screen reader hears the answer once it is settled, and not at every step.
  const summary = running === undefined ? answer.querySelector("[data-summary]").textContent : "";
  document.getElementById("summary").textContent = summary;
}

// Other rules keep what has been typed, but bring their own cut card.
document.addEventListener("input", ({ target }) => {
  const typed = new URLSearchParams(new FormData(target.form));
  typed.delete("penetration");
  for (const link of document.querySelectorAll(".rules-menu a:not(:last-child)")) link.search = typed;
});

document.addEventListener("htmx:afterSettle", follow);
follow();
