// What this browser remembers. Where storage is blocked or full, a value lasts until the page closes.
const fallback = new Map();

export function recall(name, otherwise = null) {
  try {
    return fallback.get(name) ?? JSON.parse(localStorage.getItem(`blackjack.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`blackjack.${name}`, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}
