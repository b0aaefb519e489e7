// Shows a page of its own when a page cannot be fetched. It stores nothing, and has no cache.
const OFFLINE = {{ offline|safe }};
// Downloads and the admin are left to the browser, as are forms, which it offers to send again.
const LEFT_ALONE = /^\/(admin|api)\/|\.(csv|jsonl)$/;

addEventListener("install", (event) => {
  skipWaiting();
  // A browser that knows of routes then sends a move or asks for a file without waking this worker.
  const conditions = [{ requestMethod: "POST" }, { requestMode: "cors" }, { requestMode: "no-cors" }, { requestMode: "same-origin" }];
  event.addRoutes?.(conditions.map((condition) => ({ condition, source: "network" })));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.mode === "navigate" && request.method === "GET";
  if (isPage && !LEFT_ALONE.test(new URL(request.url).pathname)) {
    event.respondWith(fetch(request).catch(offlinePage));
  }
});

function offlinePage() {
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": OFFLINE.policy };
  return new Response(OFFLINE.page, { status: 503, headers });
}
