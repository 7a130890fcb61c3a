// Presses the control with this tag and text that shares most attributes. Gives whether there was one.
(control) => {
  const [tag, text, attributes] = JSON.parse(control);
  const shared = (element) => attributes.filter(([name, value]) => element.getAttribute(name) === value).length;
  const squeezed = (words) => words.replace(/\s+/g, "");
  let best = null;
  const roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) roots.push(element.shadowRoot);
      if (element.localName !== tag || !element.checkVisibility()) continue;
      // A shadow root's button shows its host's text, through a slot.
      const holders = [element, element.shadowRoot, root.host];
      if (!holders.some((holder) => holder && squeezed(holder.textContent) === squeezed(text))) continue;
      if (!best || shared(element) > shared(best)) best = element;
    }
  }
  if (!best || (!text && !shared(best))) return false;
  window[Symbol.for("pagegrain")]?.expectAnother();
  best.scrollIntoView({ block: "center", behavior: "instant" });
  best.click();
  return true;
};
