// Puts the server's latest table on the page: the felt at once, the controls after the cards.
import { catchUp, say } from "./dealing.js";

const byId = (id) => document.getElementById(id);
let pendingControls = null;

export async function show(html) {
  const parts = new DOMParser().parseFromString(html, "text/html");
  const [felt, current] = [parts.getElementById("felt"), byId("felt").dataset];
  if (Number(felt.dataset.version) < Number(current.version)) return catchUp();
  if (felt.dataset.layout !== current.layout) return location.reload();
  if (felt.dataset.version !== current.version) byId("felt").replaceWith(felt);
  pendingControls = parts.getElementById("controls") ?? pendingControls;
  await catchUp();
  if (pendingControls) replaceControls(pendingControls);
  pendingControls = null;
  document.dispatchEvent(new Event("table:shown"));
}

function replaceControls(controls) {
  const old = byId("controls");
  const sameDecision = old.dataset.step === controls.dataset.step;
  const focused = old.contains(document.activeElement) ? document.activeElement : null;
  const [typed, blank] = [byId("amount"), controls.querySelector("#amount")];
  const said = new Set(Array.from(old.querySelectorAll("[data-say]"), (line) => line.textContent));
  const caret = typed && [typed.selectionStart, typed.selectionEnd];

  old.replaceWith(controls);
  if (sameDecision && typed && blank) blank.replaceWith(typed);
  htmx.process(controls);
  if (focused) restoreFocus(focused, sameDecision);
  if (typed?.isConnected && focused === typed) typed.setSelectionRange(...caret);

  if (controls.dataset.balance) byId("balance")?.replaceChildren(controls.dataset.balance);
  for (const { textContent } of controls.querySelectorAll("[data-say]")) {
    if (!sameDecision || !said.has(textContent)) say(textContent);
  }
}

// Focus never jumps to an action that was not chosen, where Enter would play it by accident.
function restoreFocus(element, sameDecision) {
  const twin = element.id === "amount" && !sameDecision ? null : byId(element.id);
  const usable = twin && (sameDecision || twin.getAttribute("aria-disabled") !== "true");
  (usable ? twin : byId("deal") ?? byId("dock")).focus({ preventScroll: true });
}
