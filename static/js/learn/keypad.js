// A keypad on the page. A phone's own has no minus, and would cover the cards.

function afterKey(text, key) {
  if (key === "") return text.slice(0, -1);
  if (key !== "−") return text + key;
  return /^\s*[-−]/.test(text) ? text.replace(/^\s*[-−]/, "") : `−${text.replace(/^\s*\+/, "")}`;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".keypad button");
  if (!button) return;
  const { form, dataset } = button;
  if ("types" in dataset) {
    const box = form.elements.answer;
    box.value = afterKey(box.value, dataset.types).slice(0, box.maxLength);
  } else if (event.defaultPrevented) {
    // site.js takes a quick tap on Check, after one on a key beside it, for a double tap.
    form.requestSubmit();
  }
});

// The box keeps the focus, so that Enter still checks the answer.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-types]")) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  const box = document.getElementById("typed");
  if (!box || event.ctrlKey || event.metaKey || event.altKey) return;
  // A number goes into the box, wherever the focus was.
  if (/^[-+\d.,]$/.test(event.key)) box.focus();
  // Spaces left over from turning a deck would fill the box unseen.
  if (event.key === " " && event.target === box && !box.value) event.preventDefault();
});
