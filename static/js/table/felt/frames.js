// Spreads work over frames, so that a slow phone does not stutter and a fast one does not wait.
const FRAME_MS = 33;
// A device that is slow at a step is slow at the next, and at drawing. Room is left for this many like the last.
const STEPS_OF_ROOM = 3;
// After a frame this long, the browser is given an empty one in which to catch up.
const OVERRUN_MS = 25;
let workBeganAt = 0;
let stepBeganAt = 0;
let beganBetweenFrames = true;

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
  stepBeganAt = workBeganAt;
  beganBetweenFrames = true;
}

// To be awaited between the steps of a job. It waits only if they have filled the frame.
export async function makeRoom() {
  document.body.getBoundingClientRect(); // Laying a change out is most of its cost.
  const now = performance.now();
  const roomNeeded = STEPS_OF_ROOM * (now - stepBeganAt);
  stepBeganAt = now;
  if (now + roomNeeded < workBeganAt + FRAME_MS) return;
  await orSoon(beforeDrawing());
  // What was done between two frames has not been drawn yet, so this frame is already full.
  const isFull = beganBetweenFrames || performance.now() - workBeganAt > OVERRUN_MS;
  if (isFull) await orSoon(beforeDrawing());
  beginWork();
  beganBetweenFrames = false;
}
