// Asks a page for more of its list: the action is "scroll" or "press". Gives whether anything was done.
async (action) => {
  const { Math, Promise, RegExp, Set } = window[Symbol.for("pagegrain")]?.builtins ?? window;
  const MORE = new RegExp(
    [
      "^(load|show|see|view|display|get)( \\S+)? (more|older|next)( \\S+){0,3}$",
      "^more( \\S+)?$",
      "^(mehr|weitere)( \\S+)?( (laden|anzeigen|zeigen))?$",
      "^(charger|afficher|voir)( \\S+)? (plus|davantage|la suite)( \\S+){0,2}$|^plus de \\S+$",
      "^(cargar|mostrar|ver|carregar|exibir) (más|mais)( \\S+)?$",
      "^(carica|mostra|vedi) (altr[oie]|di più)( \\S+)?$",
      "^meer( \\S+)? (laden|tonen)$|^(laad|toon) meer( \\S+)?$",
      "^(visa|ladda|vis|last) (fler|flere|mer|mere)( \\S+)?$",
      "^(pokaż|załaduj|wczytaj) więcej( \\S+)?$|^(načíst|zobrazit) (další|více)( \\S+)?$",
      "^(показать|загрузить|показати|завантажити) (ещ[её]|больше|ще|більше)( \\S+){0,2}$",
      "^daha fazla( \\S+){0,2}$|^(muat|tampilkan) lebih( \\S+)?$|^(xem|tải) thêm( \\S+)?$",
      "^(加[载載]|查看|[显顯]示)更多|^(もっと|さらに)(見る|みる|表示|読み込む)|^더 ?보기$",
      "^(عرض|تحميل) المزيد|^और (देखें|दिखाएं|लोड करें)$",
    ].join("|"),
    "iu",
  );
  const NOT_A_LIST = /\b(info|information|details?|options|filters?|about|actions)\b/i;
  const ASIDE = "nav, aside, [role=navigation], [role=menu], [role=menubar], [role=banner], [aria-haspopup]";
  const MOST_STEPS = 60;

  const elements = [];
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      elements.push(element);
      if (element.shadowRoot) roots.push(element.shadowRoot);
    }
  }
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));

  // A screen at a time: the trigger for more may lie far above the end, and images load as they pass.
  async function scrollToEnd(box) {
    const end = box.scrollHeight - box.clientHeight;
    if (box.scrollTop >= end - 1) {
      box.scrollTo({ top: end - box.clientHeight, behavior: "instant" });
      await frame();
    }
    const step = Math.max(0.9 * box.clientHeight, (end - box.scrollTop) / MOST_STEPS, 1);
    for (let top = box.scrollTop; top < end; ) {
      top = Math.min(end, top + step);
      box.scrollTo({ top, behavior: "instant" });
      await frame();
    }
  }

  async function scroll() {
    const area = (box) => box.clientWidth * box.clientHeight;
    const overflows = (box) => box.scrollHeight > box.clientHeight + 1;
    const panes = elements.filter(
      (box) => box.clientHeight >= 100 && overflows(box) && /auto|scroll/.test(getComputedStyle(box).overflowY),
    );
    const largest = panes.sort((a, b) => area(b) - area(a)).slice(0, 2);
    const boxes = [...new Set([document.scrollingElement, ...largest])].filter((box) => box && overflows(box));
    for (const box of boxes) await scrollToEnd(box);
    return boxes.length > 0;
  }

  function press() {
    const label = (element) => {
      const text = element.localName === "input" ? element.value : element.textContent;
      const words = text.length < 400 && (text.trim() || element.getAttribute("aria-label") || "");
      return (words || "").replace(/[^\p{L}\p{M}]+/gu, " ").trim().toLowerCase();
    };
    const isControl = (element) =>
      element.matches("button, a, [role=button], [onclick], input[type=button], input[type=submit]") ||
      getComputedStyle(element).cursor === "pointer";
    const matching = elements.filter(
      (element) =>
        element.childElementCount < 5 &&
        MORE.test(label(element)) &&
        !NOT_A_LIST.test(label(element)) &&
        element.checkVisibility({ visibilityProperty: true }) &&
        isControl(element) &&
        !element.closest(`${ASIDE}, :disabled, [aria-disabled=true]`),
    );
    const buttons = matching.filter((outer) => !matching.some((inner) => inner !== outer && outer.contains(inner)));
    // A button that every record has opens that record. Of the rest, the list's own is nearest to the
    // middle of the page, since filters at the side have theirs too, and then the lowest.
    const kind = (button) => `${button.localName} ${button.className} ${label(button)}`;
    const rank = (button) => {
      const { left, right, bottom } = button.getBoundingClientRect();
      const atSide = Math.abs((left + right) / 2 - innerWidth / 2) > 0.3 * innerWidth;
      return bottom - (atSide ? 1e9 : 0);
    };
    const [button] = buttons
      .filter((one) => buttons.filter((other) => kind(other) === kind(one)).length < 3)
      .sort((a, b) => rank(b) - rank(a));
    if (!button) return false;
    // A link that only leads to another page would take the list away.
    window.navigation?.addEventListener("navigate", (event) => {
      if (!event.destination.sameDocument) event.preventDefault();
    });
    button.scrollIntoView({ block: "center", behavior: "instant" });
    button.click();
    return true;
  }

  window[Symbol.for("pagegrain")]?.expectMore();
  return action === "scroll" ? scroll() : press();
};
