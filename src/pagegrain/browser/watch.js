// Runs before a page's own scripts, and leaves functions that tell how far the page has come.
(() => {
  // Content often waits on a timer. Long ones, and long chains of them, are clocks and carousels.
  const LONGEST_DELAY = 3000;
  const LONGEST_CHAIN = 3;
  const { setTimeout: start, clearTimeout: stop } = window;
  // A page may have a Node or a Map of its own, so the browser's are kept here.
  const { Array, HTMLSlotElement, Map, Math, Node, NodeFilter, Promise, RegExp, Set, ShadowRoot } = window;
  const builtins = { Array, HTMLSlotElement, Math, Node, Promise, RegExp, Set, ShadowRoot };
  const timers = new Set();
  const starts = new Map(); // by a callback's source, since polling through promises forms no chain
  const source = Function.prototype.toString;
  let chain = 0;
  let parsed = false;

  window.setTimeout = (callback, delay, ...rest) => {
    if (typeof callback !== "function") return start(callback, delay, ...rest);
    const link = chain + 1;
    const timer = start(() => {
      timers.delete(timer);
      chain = link;
      try {
        callback.apply(window, rest);
      } finally {
        chain = 0;
      }
    }, delay);
    if (link <= LONGEST_CHAIN && !(delay > LONGEST_DELAY)) {
      const key = `${delay} ${source.call(callback)}`;
      starts.set(key, (starts.get(key) ?? 0) + 1);
      if (starts.get(key) <= LONGEST_CHAIN) timers.add(timer);
    }
    return timer;
  };
  window.clearTimeout = (timer) => {
    timers.delete(timer);
    stop(timer);
  };
  addEventListener("DOMContentLoaded", () => (parsed = true));

  // A long list may drop the rows that scroll out of sight. They are kept here, by parent and by text.
  const FEWEST_DROPPED = 3;
  const dropped = new Map();
  const observer = new MutationObserver((changes) => {
    for (const { target, removedNodes } of changes) {
      for (const row of removedNodes) {
        if (row.nodeType !== Node.ELEMENT_NODE || !row.textContent.trim()) continue;
        const rows = dropped.get(target) ?? dropped.set(target, new Map()).get(target);
        rows.delete(row.textContent);
        rows.set(row.textContent, row);
      }
    }
  });

  function droppedRows(parent) {
    if (!dropped.has(parent) || !parent.isConnected) return [];
    const kind = (row) => `${row.localName} ${row.classList[0]}`;
    const present = Array.from(parent.children);
    const [texts, kinds] = [new Set(present.map((row) => row.textContent)), new Set(present.map(kind))];
    const rows = Array.from(dropped.get(parent).values()).filter(
      (row) => !row.isConnected && !texts.has(row.textContent) && kinds.has(kind(row)),
    );
    return rows.length >= FEWEST_DROPPED ? rows : [];
  }

  function expectMore() {
    starts.clear();
    observer.observe(document, { childList: true, subtree: true });
  }

  function expectAnother() {
    starts.clear();
    observer.disconnect();
    dropped.clear();
  }

  const SHELL_SIZE = 500; // Below a full list, an endless one's "Loading" never goes away.
  const PLEASE_WAIT = /^(loading|please wait)( \w+)?(\.\.\.|…)?$/im;

  function progress() {
    let [elements, size, hash] = [0, 0, 0];
    const roots = [document.body ?? document];
    for (const root of roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
      for (let node; (node = walker.nextNode()); ) {
        if (node.nodeType === Node.ELEMENT_NODE) {
          elements++;
          if (node.shadowRoot) roots.push(node.shadowRoot);
          if (node.localName === "img") size++;
        } else if (!["script", "style"].includes(node.parentNode.localName)) {
          // Digits are left out, so that a ticking clock is no change. A number counts as one letter.
          const text = node.data.replace(/\d+/g, "0").trim();
          for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
          // Hidden rows that a button reveals are growth too.
          const parent = node.parentElement;
          if (text && (!parent || parent.checkVisibility() || parent.localName === "slot")) size += text.length;
        }
      }
    }
    for (const parent of dropped.keys()) {
      for (const row of droppedRows(parent)) size += row.textContent.trim().length;
    }
    // A page that shows nothing, or says that it is at work, may wait on something that cannot be seen here.
    const isUnready =
      size === 0 ||
      (size < SHELL_SIZE && PLEASE_WAIT.test(document.body?.innerText ?? "")) ||
      Array.from(document.querySelectorAll("[aria-busy=true]")).some((element) => element.checkVisibility());
    const busy = isUnready || timers.size > 0 || document.readyState !== "complete";
    // As text, since Playwright needs the page's Map and Set to pass an object.
    return `{"signature": "${elements} ${size} ${hash}", "size": ${size}, "busy": ${busy}, "parsed": ${parsed}}`;
  }

  window[Symbol.for("pagegrain")] = { progress, expectMore, expectAnother, droppedRows, builtins };
})();
