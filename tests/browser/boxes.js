// Measures the table's boxes, and lists whatever matters that is off screen, cut short or covered.
() => {
  const WORDS = ".total, .name, .stake, .result, .net, .insured > :not(.stack), [role=timer], .scoreboard p, #sitting, .aside, .count, #balance, .standing, .plate em, .progress b";
  const TARGETS = "main :is(button, input, a.tool, a.opening, a.move), .menu-button";
  const PAINTED = `.card, .total, .plate, .stake, .result, .net, .insured > *, .stack i, .status, .tally, .aside, .count, .placard,
    .banner, .dock, .header, .tool svg, .opening, .add-computer span, #repeat`;
  const faults = [];
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({ visibilityProperty: true }) && each.getBoundingClientRect().width > 1.5);
  const report = (element, fault) => {
    const seat = element.closest("[data-seat]")?.dataset.seat ?? "-";
    faults.push(`seat ${seat}: ${element.className} "${element.ariaLabel ?? element.textContent.trim()}" ${fault}`);
  };

  // What lets clicks through can still hide what is under it.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important; }");
  document.adoptedStyleSheets = [sheet];

  function checkInSight(element, [left, top, right, bottom]) {
    const box = element.getBoundingClientRect();
    if (box.left < -0.5 || box.top < -0.5 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5) return report(element, "is off screen");
    const middle = [(left + right) / 2, (top + bottom) / 2];
    for (const [x, y] of [[left, top], [right, top], [left, bottom], [right, bottom], middle]) {
      const layers = document.elementsFromPoint(box.x + box.width * x, box.y + box.height * y);
      const own = layers.findIndex((each) => element.contains(each));
      if (own < 0) return report(element, "is cut off");
      const cover = layers.slice(0, own).find((each) => each.matches(PAINTED) && !each.contains(element));
      if (cover) return report(element, `is covered by ${cover.className.baseVal ?? cover.className}`);
    }
  }

  for (const card of shown("#felt .card")) {
    const { rotate, overflow } = getComputedStyle(card);
    let index = [0.08, 0.06, 0.23, 0.3];
    if (rotate === "90deg") index = [0.7, 0.08, 0.94, 0.23];
    if (overflow === "hidden") index = [0.25, 0.2, 0.75, 0.8]; // Only the index is drawn.
    checkInSight(card, index);
  }
  for (const words of shown(WORDS)) {
    checkInSight(words, [0.2, 0.25, 0.8, 0.75]);
    if (words.scrollWidth > words.clientWidth + 1 || words.scrollHeight > words.clientHeight + 4) report(words, "is cut short");
  }
  for (const target of shown(TARGETS)) {
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) < 43.9) report(target, `is only ${width} by ${height}`);
    if (target.matches("button") && target.scrollWidth > target.clientWidth + 1) report(target, "is cut short");
    checkInSight(target, [0.4, 0.4, 0.6, 0.6]);
  }
  document.adoptedStyleSheets = [];
  const page = document.documentElement;
  if (page.scrollHeight > innerHeight || page.scrollWidth > innerWidth) faults.push("the page scrolls");
  return faults;
}
