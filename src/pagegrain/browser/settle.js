// Brings a page to rest before it is captured. Gives the first selector that is not valid, or null.
// It may run with the page's scripts off, when timers never fire, so it waits for nothing.
(ignored) => {
  const CONSENT = /cookie|consent|gdpr|\brgpd\b|dsgvo|куки|クッキー|쿠키/i;
  const roots = [document];
  const elements = [];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      elements.push(element);
      if (element.shadowRoot) roots.push(element.shadowRoot);
    }
  }
  const hide = (element) => element.style?.setProperty("display", "none", "important");
  const parentOf = (node) => node.parentElement ?? node.getRootNode().host;
  const holds = (outer, node) => {
    while (node && node !== outer) node = parentOf(node);
    return Boolean(node);
  };

  function endMotion() {
    for (const animation of roots.flatMap((root) => root.getAnimations())) {
      try {
        animation.finish();
      } catch {
        animation.cancel(); // It is endless.
      }
    }
    for (const element of elements) {
      if (element instanceof SVGSVGElement) {
        element.pauseAnimations();
        element.setCurrentTime(3600);
      } else if (element instanceof HTMLVideoElement) {
        element.pause();
        element.currentTime = 0;
      } else if (element instanceof HTMLMarqueeElement) {
        element.replaceWith(...element.childNodes);
      }
    }
    document.activeElement?.blur?.();
    scrollTo({ left: 0, top: 0, behavior: "instant" });
  }

  function visibleTexts() {
    const texts = [];
    const range = document.createRange();
    for (const element of elements) {
      for (const node of element.childNodes) {
        const text = node.nodeType === Node.TEXT_NODE && node.data.trim();
        if (!text || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
        range.selectNodeContents(node);
        texts.push({ element, text, rect: range.getClientRects()[0] });
      }
    }
    return texts.filter(({ rect }) => rect && rect.width > 1 && rect.right > 0 && rect.bottom > 0);
  }

  function covers(layer, { element, rect }) {
    const [x, y] = [rect.x + rect.width / 2, rect.y + rect.height / 2];
    const box = layer.getBoundingClientRect();
    if (x < box.left || x > box.right || y < box.top || y > Math.min(box.bottom, innerHeight)) return false;
    const stack = layer.getRootNode().elementsFromPoint(x, y);
    const above = stack.indexOf(layer);
    return above >= 0 && above < stack.indexOf(element);
  }

  // A layer is an overlay if it asks for consent, or floats over a page that has content of its own.
  // Headers and side columns are often fixed too, but they keep to the top or to one side.
  function hideOverlays() {
    const isDialog = (element) => element.matches("dialog[open], [role$=dialog], [aria-modal=true]");
    const isVeil = (element) => {
      const { width, height } = element.getBoundingClientRect();
      const { backgroundColor, opacity, backdropFilter } = getComputedStyle(element);
      const sheer = /[,/] 0\.\d+\)$/.test(backgroundColor) || opacity < 1 || backdropFilter !== "none";
      return sheer && width > 0.95 * innerWidth && height > 0.95 * innerHeight;
    };
    const layers = elements.filter((element) => {
      const { position, bottom } = getComputedStyle(element);
      const floats = position === "absolute" && (isDialog(element) || isVeil(element));
      const pinned = position === "fixed" || (position === "sticky" && bottom !== "auto");
      return (floats || pinned) && element.checkVisibility() && element !== document.body;
    });
    if (!layers.length) return;
    const texts = visibleTexts();
    const length = (some) => some.reduce((sum, { text }) => sum + text.length, 0);
    const overlays = layers.filter((layer) => {
      const inside = texts.filter(({ element }) => holds(layer, element));
      const outside = texts.filter(({ element }) => !holds(layer, element));
      if (!outside.length) return false;
      const { left, top, right, bottom, width, height } = layer.getBoundingClientRect();
      const isColumn = height > 0.6 * innerHeight && width < 0.4 * innerWidth;
      const isShell = height > 0.6 * innerHeight && !isVeil(layer) && length(inside) > 3 * length(outside);
      if (isDialog(layer)) return true;
      if (isShell || (isColumn && (left < 0.2 * innerWidth || right > 0.8 * innerWidth))) return false;
      if (inside.some(({ text }) => text.length > 25 && CONSENT.test(text))) return true;
      if (bottom <= 0.3 * innerHeight) return false;
      if (top >= 0.6 * innerHeight && bottom >= 0.9 * innerHeight) return true;
      return outside.some((text) => covers(layer, text));
    });
    overlays.forEach(hide);
    for (const dialog of overlays) if (dialog.matches(":modal")) dialog.close();
  }

  for (const selector of ignored) {
    try {
      roots.forEach((root) => root.querySelectorAll(selector).forEach(hide));
    } catch {
      return selector;
    }
  }
  endMotion();
  hideOverlays();
  endMotion();
  return null;
};
