// Spreads work over frames, so that a slow phone does not stutter and a fast one does not wait.
const WORK_MS = 8;
// After a frame this long, the browser is given an empty one in which to catch up.
const OVERRUN_MS = 25;
let workBeganAt = 0;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// A page that is hidden meanwhile draws no frames.
const orSoon = (frame) => Promise.race([frame, pause(150)]);
const beforeDrawing = () => new Promise(requestAnimationFrame);

// Resolves at the start of a frame that has nothing else to draw.
export const nextFrame = () => orSoon(afterDrawing());

async function afterDrawing() {
  await beforeDrawing();
  await beforeDrawing();
  await pause(0);
}

export function beginWork() {
  workBeganAt = performance.now();
}

const spent = () => performance.now() - workBeganAt;

// To be awaited between the steps of a job. It waits only if they have filled the frame.
export async function makeRoom() {
  document.body.getBoundingClientRect(); // Laying a change out is most of its cost.
  if (spent() < WORK_MS) return;
  await orSoon(beforeDrawing());
  if (spent() > OVERRUN_MS) await orSoon(beforeDrawing());
  beginWork();
}
