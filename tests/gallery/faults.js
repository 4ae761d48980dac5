// Lists what is wrong with a page's layout: text that is cut, broken, overlapped, off the screen or too small, and scrolling.
({ mayScroll, smallest }) => {
  const [SLACK, WHOLE_NAME] = [1.5, 12];
  const found = new Set();
  const scope = document.querySelector("[role=dialog]") ?? document.body;
  const style = (element) => getComputedStyle(element);
  const name = (element) => `${element.localName}.${[...element.classList].join(".")}`;
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const scrolls = (element, axis) => ["auto", "scroll"].includes(style(element)[`overflow${axis}`]);

  for (const box of [document.documentElement, ...scope.querySelectorAll("*")]) {
    const root = box === document.documentElement;
    if ((root || scrolls(box, "X")) && box.scrollWidth > box.clientWidth + SLACK && !(mayScroll && box.querySelector(".sheet")))
      found.add(`${name(box)} scrolls sideways`);
    if ((root || scrolls(box, "Y")) && box.scrollHeight > box.clientHeight + SLACK && !mayScroll)
      found.add(`${name(box)} scrolls by ${box.scrollHeight - box.clientHeight}px`);
  }

  // The letters themselves, without the space that a line keeps above and below them.
  function inkOf(box, element) {
    const size = parseFloat(style(element).fontSize);
    const upright = style(element).writingMode === "horizontal-tb";
    const [x, y] = upright ? [0.5, size * 0.22] : [size * 0.22, 0.5];
    return { left: box.left + x, right: box.right - x, top: box.top + y, bottom: box.bottom - y };
  }
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  const within = (ink, box) =>
    ink.left >= box.left - SLACK && ink.right <= box.right + SLACK && ink.top >= box.top - SLACK && ink.bottom <= box.bottom + SLACK;
  const paints = (element) =>
    style(element).backgroundColor !== "rgba(0, 0, 0, 0)" || style(element).backgroundImage !== "none";

  const pageBottom = mayScroll ? document.documentElement.scrollHeight : innerHeight;
  const shown = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    const text = `“${node.data.trim().slice(0, 30)}” in ${name(element)}`;
    if (!node.data.trim() || element.closest(".unseen, noscript") || !element.checkVisibility()) continue;
    if (parseFloat(style(element).fontSize) < smallest - 0.1) found.add(`${text} is too small`);
    const range = document.createRange();
    for (const { 0: word, index } of node.data.matchAll(/(?<!\p{L})\p{L}{2,16}(?!\p{L})/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      const lines = new Set([...range.getClientRects()].filter(({ width }) => width).map(({ top }) => Math.round(top)));
      if (lines.size > 1 && !element.closest(".address")) found.add(`“${word}” in ${name(element)} breaks`);
    }
    range.selectNodeContents(node);
    const ellipsis = style(element).textOverflow === "ellipsis" && [...(element.closest("bdi") ?? element).textContent].length > WHOLE_NAME;
    for (const box of ellipsis ? [element.getBoundingClientRect()] : range.getClientRects()) {
      const ink = inkOf(box, element);
      let inView = true;
      for (const outer of ancestors(element).slice(0, -2)) {
        const outside = style(outer).display !== "inline" && !within(ink, outer.getBoundingClientRect());
        if (scrolls(outer, "Y")) {
          inView = !outside;
          break;
        }
        const holdsText = outer.matches("button, .plate, .panel, .board, .dock, .status, td, th");
        if (outside && (holdsText || style(outer).overflow !== "visible") && style(element).position !== "absolute")
          found.add(`${text} is cut by ${name(outer)}`);
      }
      if (!inView) continue;
      if (!within(ink, { left: 0, top: 0, right: innerWidth, bottom: Math.max(innerHeight, pageBottom) })) found.add(`${text} is off the screen`);
      const y = (ink.top + ink.bottom) / 2;
      const pinned = (over) => ancestors(over).some((outer) => style(outer).position === "sticky" || outer.matches(".tabs"));
      for (const x of [ink.left + SLACK, (ink.left + ink.right) / 2, ink.right - SLACK]) {
        const stack = document.elementsFromPoint(x, y);
        const above = stack.slice(0, stack.findIndex((other) => other.contains(element)));
        const cover = above.find((other) => paints(other) && !element.contains(other) && !pinned(other));
        if (cover) found.add(`${text} is under ${name(cover)}`);
      }
      const clash = shown.find((other) => other.node !== node && overlap(other.ink, ink) && !pinned(other.node.parentElement) && !pinned(element));
      if (clash) found.add(`${text} overlaps ${clash.text}`);
      shown.push({ node, ink, text });
    }
  }
  for (const icon of scope.querySelectorAll(".icon")) {
    const holder = icon.parentElement;
    if (icon.checkVisibility() && style(holder).display !== "inline" && !within(icon.getBoundingClientRect(), holder.getBoundingClientRect()))
      found.add(`an icon is outside ${name(holder)}`);
  }
  const marked = scope.querySelector(".marked")?.getBoundingClientRect();
  const atMark = marked && document.elementsFromPoint(marked.left + 8, marked.top + 8);
  if (marked && !atMark.some((element) => element.closest(".marked"))) found.add("the lesson's target is out of view");
  return [...found];
};
