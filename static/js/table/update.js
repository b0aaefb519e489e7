// Puts the server's latest table on the page: the felt at once, the controls after the cards.
import { catchUp, feltVersion, queueFelt, say } from "./felt/dealing.js";
import { beginWork } from "./felt/frames.js";
import { arrangeSeats } from "./felt/seats.js";
import { sound } from "./sound.js";

const byId = (id) => document.getElementById(id);
const TEXT_BOX = "#amount, #nickname, #said";
let pendingControls = null;

// With JavaScript the token goes in a header, so the first controls look like all later ones.
for (const token of byId("controls").querySelectorAll("[name=csrfmiddlewaretoken]")) token.remove();
let shownControls = fingerprint(byId("controls"));
arrangeSeats(byId("felt"), byId("controls"));
if (history.state?.notice) {
  notify(history.state.notice);
  history.replaceState(null, "");
}

// The header, the forms and the socket all belong to whoever loaded the page.
function reloadFor(viewer) {
  const notice = viewer ? "This browser is now signed in as another player." : "You are signed out. Sign in again to go on playing.";
  if (document.body.dataset.viewer) history.replaceState({ notice }, "");
  location.reload();
}

export async function show(html, onOtherViewer = reloadFor) {
  beginWork();
  const parts = parse(html);
  const viewer = parts.getElementById("controls")?.dataset.viewer ?? document.body.dataset.viewer;
  if (viewer !== document.body.dataset.viewer) return onOtherViewer(viewer);
  const felt = parts.getElementById("felt");
  const version = Number(felt.dataset.version);
  if (version < feltVersion()) {
    // A push has overtaken this reply, but the reason for a refusal still holds.
    const refusal = parts.getElementById("notice")?.textContent;
    if (refusal) notify(refusal);
    return catchUp();
  }
  if (felt.dataset.layout !== byId("felt").dataset.layout) return location.reload();
  pendingControls = parts.getElementById("controls") ?? pendingControls;
  if (version > feltVersion()) {
    // The controls that came with this felt wait for its cards to be dealt.
    arrangeSeats(felt, pendingControls ?? byId("controls"));
    queueFelt(felt);
  }
  await catchUp();
  if (!pendingControls) return;
  const controls = pendingControls;
  const refused = !controls.querySelector("#notice").hidden;
  pendingControls = null;
  const offered = fingerprint(controls);
  if (refused || offered !== shownControls) replaceControls(controls);
  shownControls = offered;
  document.dispatchEvent(new Event("table:shown"));
}

// A `DOMParser` would make a whole new document each time.
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function notify(text) {
  const notice = byId("notice");
  notice.hidden = !text;
  notice.textContent = text;
}

// What the controls offer, apart from a refusal's message and what was typed.
function fingerprint(controls) {
  const copy = controls.cloneNode(true);
  for (const part of copy.querySelectorAll(`#notice, #repeat, ${TEXT_BOX}`)) part.remove();
  return copy.outerHTML;
}

function replaceControls(controls) {
  const old = byId("controls");
  const sameDecision = old.dataset.step === controls.dataset.step;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const oldBox = old.querySelector(TEXT_BOX);
  const newBox = controls.querySelector(TEXT_BOX);
  const caret = oldBox && [oldBox.selectionStart, oldBox.selectionEnd];

  old.replaceWith(controls);
  // What is half typed survives an update that asks for the same thing.
  if (sameDecision && oldBox && newBox && oldBox.id === newBox.id && oldBox.ariaLabel === newBox.ariaLabel && !isSuggestion(oldBox)) newBox.replaceWith(oldBox);
  htmx.process(controls);
  arrangeSeats(byId("felt"), controls);
  showFigures(controls.dataset);
  announce(old, controls);
  // Focusing lays the page out, so it comes after every other change.
  if (focused) restoreFocus(focused, sameDecision);
  if (oldBox?.isConnected && focused === oldBox) oldBox.setSelectionRange(...caret);
}

// A suggested bet is replaced, because the last one may no longer be one that the table accepts.
const isSuggestion = (box) => "suggested" in box.dataset;

function showFigures({ balance, sitting, trend, ownSeats, role }) {
  byId("main").dataset.role = role;
  for (const tool of document.querySelectorAll("[data-seated]")) tool.hidden = ownSeats === undefined;
  if (balance) byId("balance")?.replaceChildren(balance);
  if (byId("onward")) byId("leave-match")?.remove();
  if (!byId("sitting")) return; // A match has no scoreboard.
  byId("sitting").parentElement.hidden = !sitting;
  byId("sitting").textContent = sitting ?? "";
  byId("sitting").className = trend ?? "";
}

function announce(old, controls) {
  const sameDecision = old.dataset.step === controls.dataset.step;
  const said = new Set(Array.from(old.querySelectorAll("[data-say]"), (line) => line.textContent));
  for (const { textContent } of controls.querySelectorAll("[data-say]")) {
    if (!sameDecision || !said.has(textContent)) say(textContent);
  }
  if (controls.dataset.news !== old.dataset.news) say(controls.dataset.news);
  if (controls.dataset.won && controls.dataset.won !== old.dataset.won) sound("win");
  const turnHasCome = "awaited" in controls.dataset && !("awaited" in old.dataset);
  if ("now" in byId("main").dataset && turnHasCome) {
    say("Your turn.");
    sound("turn");
  }
}

// Focus never jumps to an action that was not chosen, where Enter would play it by accident.
function restoreFocus(element, sameDecision) {
  const twin = element.id === "amount" && !sameDecision ? null : byId(element.id);
  const usable = twin && !twin.hidden && (sameDecision || twin.getAttribute("aria-disabled") !== "true");
  const fallback = byId("deal") ?? byId("onward") ?? byId("dock");
  const target = usable ? twin : fallback;
  target.focus({ preventScroll: true });
}
