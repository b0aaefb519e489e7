// Spreads work over frames, so that a slow phone does not stutter and a fast one does not wait.
const WORK_MS = 8;
const LATE_MS = 25;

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

// Resolves to a function to await between the steps of a job. It waits only if they have filled the frame.
export async function beginSteps() {
  await orSoon(beforeDrawing());
  let startedAt = performance.now();
  const spent = () => performance.now() - startedAt;

  return async function makeRoom() {
    document.body.getBoundingClientRect(); // Laying a change out is most of its cost.
    if (spent() < WORK_MS) return;
    await orSoon(beforeDrawing());
    if (spent() > LATE_MS) await orSoon(beforeDrawing());
    startedAt = performance.now();
  };
}
