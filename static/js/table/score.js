// The scoreboard reads the score API. It never posts: the server counts each hand itself. A match has none.
const board = document.getElementById("scoreboard");
let latestRequest = 0;

export async function loadScore() {
  if (!board?.dataset.url) return;
  latestRequest += 1;
  const request = latestRequest;
  try {
    const reply = await fetch(board.dataset.url, { headers: { Accept: "application/json" }, cache: "no-store" });
    const score = await reply.json();
    if (!reply.ok || request !== latestRequest) return;
    for (const cell of board.querySelectorAll("[data-score]")) cell.textContent = score[cell.dataset.score];
  } catch {
    // The score is loaded again when the table catches up.
  }
}
