// The server's time, in seconds. The device's own clock may be wrong, or be changed at any moment.
const loadedAt = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
let pageOpenedAt = Number(document.getElementById("main").dataset.now) - loadedAt / 1000;

export const serverTime = () => pageOpenedAt + performance.now() / 1000;

// `performance.now` stands still while a device sleeps, so this is called each time the table is fetched.
export function setServerTime(seconds) {
  pageOpenedAt = seconds - performance.now() / 1000;
}
