// DevTools puts all the lines of a box with CSS columns into its first column. This marks such boxes
// with an attribute, and gives each of their texts with the true bounds of its lines.
(mark) => {
  const texts = [];
  const range = document.createRange();
  for (const element of document.querySelectorAll("*")) {
    const { columnCount, columnWidth } = getComputedStyle(element);
    if ((columnCount === "auto" && columnWidth === "auto") || element.closest(`[${mark}]`)) continue;
    element.setAttribute(mark, "");
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
      if (!node.data.trim()) continue;
      range.selectNodeContents(node);
      const lines = Array.from(range.getClientRects(), ({ x, y, width, height }) => [x, y, width, height]);
      if (lines.length) texts.push([node.data, lines]);
    }
  }
  // One string crosses to Python far sooner than many numbers.
  return JSON.stringify(texts);
};
