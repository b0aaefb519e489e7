// Chips only fill in the bet's box. The server reads it, and has the last word.

function dollarsIn(box) {
  const text = box.value.trim().replace(/^\$\s*/, "");
  return /^(\d+|\d{1,3}(,\d{3})+)(\.0{0,2})?$/.test(text) ? Number(text.replaceAll(",", "")) : 0;
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-chip], [data-set]");
  if (!button) return;
  const box = document.getElementById("amount");
  // The first chip replaces the suggested bet; later ones add to the pile.
  const pile = "suggested" in box.dataset ? 0 : dollarsIn(box);
  box.value = button.dataset.set ?? pile + Number(button.dataset.chip);
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", ({ target }) => {
  if (target.id !== "amount") return;
  delete target.dataset.suggested;
  document.getElementById("notice").hidden = true;
  const insure = document.getElementById("insure");
  if (insure) insure.textContent = "Insure"; // Only the whole amount is even money.
});
