// Puts the server's latest table on the page: the felt at once, the controls after the cards.
import { catchUp, say } from "./dealing.js";

const byId = (id) => document.getElementById(id);
let pendingControls = null;

// With JavaScript the token goes in a header, so the first controls look like all later ones.
for (const token of byId("controls").querySelectorAll("[name=csrfmiddlewaretoken]")) token.remove();
let shownControls = fingerprint(byId("controls"));
markOwnSeat();

export async function show(html) {
  const parts = new DOMParser().parseFromString(html, "text/html");
  const [felt, current] = [parts.getElementById("felt"), byId("felt").dataset];
  if (Number(felt.dataset.version) < Number(current.version)) {
    // A push has overtaken this reply, but the reason for a refusal still holds.
    const refusal = parts.getElementById("notice")?.textContent;
    if (refusal) notify(refusal);
    return catchUp();
  }
  if (felt.dataset.layout !== current.layout) return location.reload();
  if (felt.dataset.version !== current.version) replaceFelt(felt);
  pendingControls = parts.getElementById("controls") ?? pendingControls;
  await catchUp();
  if (!pendingControls) return;
  const [controls, refused] = [pendingControls, !pendingControls.querySelector("#notice").hidden];
  pendingControls = null;
  if (refused || fingerprint(controls) !== shownControls) replaceControls(controls);
  document.dispatchEvent(new Event("table:shown"));
}

export function notify(text) {
  Object.assign(byId("notice"), { hidden: !text, textContent: text });
}

// What the controls offer, apart from a refusal's message and what was typed.
function fingerprint(controls) {
  const copy = controls.cloneNode(true);
  for (const part of copy.querySelectorAll("#notice, #amount")) part.remove();
  return copy.outerHTML;
}

function replaceFelt(felt) {
  const focused = [...byId("felt").querySelectorAll("a")].indexOf(document.activeElement);
  byId("felt").replaceWith(felt);
  felt.querySelectorAll("a")[focused]?.focus({ preventScroll: true });
  markOwnSeat();
  document.dispatchEvent(new Event("table:laid"));
}

function markOwnSeat() {
  for (const seat of document.querySelectorAll(".seat[data-name]")) {
    seat.classList.toggle("seat--yours", seat.dataset.name === byId("controls").dataset.name);
  }
}

function replaceControls(controls) {
  const old = byId("controls");
  const sameDecision = old.dataset.step === controls.dataset.step;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const [typed, blank] = [byId("amount"), controls.querySelector("#amount")];
  const said = new Set(Array.from(old.querySelectorAll("[data-say]"), (line) => line.textContent));
  const caret = typed && [typed.selectionStart, typed.selectionEnd];

  shownControls = fingerprint(controls);
  old.replaceWith(controls);
  if (sameDecision && typed && blank && typed.ariaLabel === blank.ariaLabel) blank.replaceWith(typed);
  htmx.process(controls);
  if (focused) restoreFocus(focused, sameDecision);
  if (typed?.isConnected && focused === typed) typed.setSelectionRange(...caret);
  markOwnSeat();
  if (old.dataset.name && !controls.dataset.name && byId("notice").hidden) {
    notify("You no longer have a seat. A seat is freed after three idle rounds.");
  }

  if (controls.dataset.balance) byId("balance")?.replaceChildren(controls.dataset.balance);
  for (const { textContent } of controls.querySelectorAll("[data-say]")) {
    if (!sameDecision || !said.has(textContent)) say(textContent);
  }
  if ("now" in byId("main").dataset && "awaited" in controls.dataset && !("awaited" in old.dataset)) say("Your turn.");
}

// Focus never jumps to an action that was not chosen, where Enter would play it by accident.
function restoreFocus(element, sameDecision) {
  const twin = element.id === "amount" && !sameDecision ? null : byId(element.id);
  const usable = twin && (sameDecision || twin.getAttribute("aria-disabled") !== "true");
  (usable ? twin : byId("deal") ?? byId("dock")).focus({ preventScroll: true });
}
