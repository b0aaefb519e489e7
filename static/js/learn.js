// The charts and drills work as plain links and forms. This only makes them quicker.
import { takeHeaderFrom } from "./header.js";
import "./keys.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
});

// A square's address ends in its id, for a browser without scripts. htmx would scroll it to the top.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.path = detail.path.split("#")[0];
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "detail") return;
  const previousSquare = document.querySelector(".chart [aria-current]");
  const square = detail.requestConfig.elt.closest(".chart a");
  previousSquare?.removeAttribute("aria-current");
  if (square) square.setAttribute("aria-current", "true");
  else previousSquare?.focus({ preventScroll: true });
});

// On a phone the values rise over the foot of the chart, perhaps over the square itself.
document.addEventListener("htmx:afterSwap", () => {
  document.querySelector(".chart [aria-current]")?.scrollIntoView({ block: "nearest" });
});

// A free drill keeps its score in the address, for a reload.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (document.querySelector("#drill[data-in-address]")) history.replaceState(null, "", detail.pathInfo.finalRequestPath);
});

// A first answer makes a guest, and another tab may have signed in or out.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  const viewer = document.getElementById("drill")?.dataset.viewer;
  if (viewer === undefined || viewer === document.body.dataset.viewer) return;
  takeHeaderFrom(new DOMParser().parseFromString(detail.xhr.response, "text/html"));
});

// Without a connection the hand stays, so that its answer can be given again.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => {
    const note = document.getElementById("unsent");
    if (note) note.hidden = false;
    else location.assign(detail.pathInfo.finalRequestPath);
  });
}

// A request that is refused is made again as a whole page, which can say what went wrong.
document.addEventListener("htmx:responseError", ({ detail: { requestConfig, pathInfo } }) => {
  if (requestConfig.verb === "get") return location.assign(pathInfo.finalRequestPath);
  const { name, value } = requestConfig.triggeringEvent.submitter;
  requestConfig.elt.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  requestConfig.elt.submit();
});
