// The page as it is drawn, as markup: open shadow roots in place, and each element's size in an attribute.
(boxAttribute) => {
  const { Array, HTMLSlotElement, Math, Node, ShadowRoot } = window[Symbol.for("pagegrain")]?.builtins ?? window;
  const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
  const DROPPED = /^(script|noscript|template)$/;
  // Scripts can build trees that the parser cannot: any of these would end an open paragraph.
  const BLOCKS = "address, article, aside, blockquote, details, div, dl, figure, footer, form, h1, h2, h3, h4, h5," +
    "h6, header, hr, li, main, nav, ol, p, pre, section, table, ul";
  const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const escape = (text) => text.replace(/[&<>"]/g, (character) => ENTITIES[character]);
  const range = document.createRange();

  function box(element, style) {
    if (style.display === "none" || style.visibility !== "visible") return "hidden";
    if (style.display === "contents") range.selectNodeContents(element.shadowRoot ?? element);
    const { width, height } = (style.display === "contents" ? range : element).getBoundingClientRect();
    return `${Math.round(width)} ${Math.round(height)}`;
  }

  // Rules that a script inserted are in the sheet, but not in the element's text.
  function css(element) {
    const rules = element.textContent.trim() ? [] : Array.from(element.sheet?.cssRules ?? []);
    return (element.textContent + rules.map((rule) => rule.cssText).join("\n")).replace(/<\//g, "<\\/");
  }

  const parts = [document.compatMode === "BackCompat" ? "" : "<!doctype html>"];
  // Each entry is an end tag, or a node with whether it lies in something that is not displayed.
  const stack = document.documentElement ? [[document.documentElement, false]] : [];
  while (stack.length) {
    const entry = stack.pop();
    if (typeof entry === "string") {
      parts.push(entry);
      continue;
    }
    const [node, inHidden] = entry;
    if (node.nodeType === Node.TEXT_NODE) parts.push(escape(node.data));
    if (node.nodeType !== Node.ELEMENT_NODE || DROPPED.test(node.localName)) continue;
    // Outside its shadow root, a style would apply to the whole page.
    if (node.matches("style, link") && node.getRootNode() instanceof ShadowRoot) continue;
    const style = getComputedStyle(node);
    const isSlot = node instanceof HTMLSlotElement && node.getRootNode() instanceof ShadowRoot;
    const tag = node.localName === "p" && node.querySelector(BLOCKS) ? "div" : node.localName;
    if (!isSlot) {
      parts.push(`<${tag}`);
      for (const { name, value } of node.attributes) {
        if (name !== boxAttribute) parts.push(` ${name}="${escape(value)}"`);
      }
      if (node.isConnected && !document.head?.contains(node)) {
        parts.push(` ${boxAttribute}="${inHidden ? "hidden" : box(node, style)}"`);
      }
      parts.push(tag === "pre" || tag === "textarea" ? ">\n" : ">");
      if (VOID.test(tag)) continue;
      stack.push(`</${tag}>`);
    }
    if (tag === "style") {
      parts.push(css(node));
    } else if (tag !== "iframe") {
      const present = isSlot ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
      const children = [...(window[Symbol.for("pagegrain")]?.droppedRows(node) ?? []), ...present];
      const hidden = inHidden || style.display === "none";
      for (let i = children.length - 1; i >= 0; i--) stack.push([children[i], hidden]);
    }
  }
  return parts.join("");
};
