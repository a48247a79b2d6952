// Lists what does not fit on a page: text that is cut, overlaps, is off the screen or is too small,
// and targets that are too small for a thumb.
async ({ scrolls, smallestText, smallestTarget }) => {
  await window.answered?.();
  await document.fonts.ready;
  const SLACK = 1.5;
  // Of faults that are alike, one is enough.
  const faults = new Map();
  const isShown = (part) => part.checkVisibility({ visibilityProperty: true }) && !part.closest(".unseen");
  const where = (part) => `#${part.closest("[id]")?.id}`;
  const quote = (part) => `"${part.textContent.trim().slice(0, 40)}"`;
  const report = (fault, ...parts) => faults.set(`${fault} in ${parts.map(where).join(" and ")}`, parts.map(quote).join(" and "));
  const isWithin = (inner, outer, [start, end]) => inner[start] >= outer[start] - SLACK && inner[end] <= outer[end] + SLACK;
  const ACROSS = ["left", "right"];
  const DOWN = ["top", "bottom"];
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  // These lie over the rest of the page on purpose.
  const layer = (part) => part.closest("dialog, #requests, #beat, #settle, #slide, #air, .banner, #offline");

  // A line's box is taller than its letters.
  function inked(box, size) {
    const spare = Math.max(0, box.height - 0.75 * size) / 2;
    return { left: box.left, right: box.right, top: box.top + spare, bottom: box.bottom - spare };
  }

  function checkBounds(part, box) {
    let isScrolled = false;
    for (let outer = part; outer !== document.body; outer = outer.parentElement) {
      const { overflowY, display } = getComputedStyle(outer);
      const bounds = outer.getBoundingClientRect();
      if (display === "contents" || (overflowY === "visible" && outer.tagName !== "BUTTON")) continue;
      isScrolled ||= overflowY === "auto";
      if (!isWithin(box, bounds, ACROSS) || !(isScrolled || isWithin(box, bounds, DOWN))) report("cut", part);
    }
    const mayBeBelow = isScrolled || (scrolls && !layer(part));
    if (!isWithin(box, screen, ACROSS) || !(mayBeBelow || isWithin(box, screen, DOWN))) report("off the screen", part);
    return isScrolled;
  }

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode());) {
    const part = text.parentElement;
    const size = parseFloat(getComputedStyle(part).fontSize);
    if (!text.data.trim() || !isShown(part) || !size) continue;
    if (size < smallestText) report("small text", part);
    const range = new Range();
    range.selectNode(text);
    // The names round the twin's lid are turned, so their boxes say little.
    if (part.closest("#labels")) {
      if (part.scrollWidth > part.clientWidth + SLACK) report("cut", part);
      continue;
    }
    for (const box of range.getClientRects()) {
      if (box.width && !checkBounds(part, inked(box, size))) lines.push({ part, text, box: inked(box, size) });
    }
  }
  lines.forEach((one, at) => lines.slice(0, at).forEach((other) => {
    const shared = ([start, end]) => Math.min(one.box[end], other.box[end]) - Math.max(one.box[start], other.box[start]);
    if (one.text === other.text || shared(ACROSS) < SLACK || shared(DOWN) < SLACK) return;
    if (layer(one.part) === layer(other.part)) report("overlap", one.part, other.part);
  }));

  const pen = document.createElement("canvas").getContext("2d");
  for (const field of [...document.querySelectorAll(":not(.choice) > select, input[placeholder]")].filter(isShown)) {
    const { font, paddingLeft, paddingRight } = getComputedStyle(field);
    const text = field.selectedOptions?.[0]?.text ?? (field.value ? "" : field.placeholder);
    pen.font = font;
    if (pen.measureText(text).width > field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) + SLACK) report("cut", field);
  }

  for (const control of [...document.querySelectorAll("button, select, input, summary, a")].filter(isShown)) {
    const box = (control.closest("label") ?? control).getBoundingClientRect();
    if (Math.min(box.width, box.height) < smallestTarget - 0.5) report("small target", control);
    if (!isWithin(box, screen, ACROSS)) report("off the screen", control);
  }
  if (document.documentElement.scrollWidth > innerWidth) report("sideways scrolling", document.body);
  return [...faults];
}
