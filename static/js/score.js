// The scoreboard reads the score API. It never posts: the server counts each hand itself.
const board = document.getElementById("scoreboard");
let latest = 0;

export async function loadScore() {
  if (!board.dataset.url) return;
  const request = ++latest;
  try {
    const reply = await fetch(board.dataset.url, { headers: { Accept: "application/json" }, cache: "no-store" });
    const score = await reply.json();
    if (!reply.ok || request !== latest) return;
    for (const cell of board.querySelectorAll("[data-score]")) cell.textContent = score[cell.dataset.score];
  } catch {
    // The score is loaded again when the table catches up.
  }
}
