// Draws the copy of the page, marks its records and fields, and links them to the table.
const COLOURS = ["#d9480f", "#0c8599", "#9c36b5", "#2b8a3e", "#c2255c", "#b08500", "#5f3dc4", "#7a5c3d"];
const RECORD = "#2456d6";
const SVG = "http://www.w3.org/2000/svg";
const NO_PICTURE = `data:image/svg+xml,<svg xmlns="${SVG}" width="48" height="36" style="background:%238883"/>`;
const [NARROWEST, WIDEST] = [800, 1440];

const data = JSON.parse(document.getElementById("data").textContent);
const [stage, frame, canvas, label] = ["stage", "page", "marks", "label"].map((id) => document.getElementById(id));
const sections = [...document.querySelectorAll(".region")];
const buttons = [...document.querySelectorAll("nav button")];
const colourOf = (column) => COLOURS[column % COLOURS.length];

const nodes = [];
let page; // the frame's document
let fallback; // the style that keeps the copy readable
let scale = 1;
let section;
let nextDrawing;
let records = []; // each with the ranges that it and its fields cover
let lit = {}; // the row and the column under the pointer; either may be undefined
let revealed = []; // elements that were made visible, each with its former style

function build() {
  page = frame.contentDocument;
  for (const [parent, content, attributes] of data.nodes) {
    const node = attributes ? element(content, attributes, nodes[parent]) : page.createTextNode(content);
    nodes.push(node);
    // The ids of a form's fields can shadow the form's own methods.
    if (parent >= 0) Node.prototype.appendChild.call(nodes[parent], node);
  }
  fallback = nodes[0].appendChild(page.createElement("style"));
  page.documentElement.replaceWith(nodes[0]);
}

function element(tag, attributes, parent) {
  const isDrawing = tag === "svg" || (parent?.namespaceURI === SVG && parent.localName !== "foreignObject");
  let made = page.createElement("span");
  try {
    made = isDrawing ? page.createElementNS(SVG, tag) : page.createElement(tag);
  } catch {} // The parser allows names that the DOM does not.
  for (const [name, value] of Object.entries(attributes)) {
    try {
      made.setAttribute(name, value);
    } catch {}
  }
  if (tag === "img" && !attributes.src) made.src = NO_PICTURE;
  if ("form" in made) made.setAttribute("form", "");
  return made;
}

function around(node) {
  const range = page.createRange();
  range.selectNode(node);
  return range;
}

// The ranges of some texts, looked for from a node to the end of its record, whatever the white space.
function locate(start, texts, last) {
  const places = [];
  let letters = "";
  const wanted = texts.map((text) => text.replace(/\s+/g, ""));
  const enough = 3 * wanted.join("").length + 300;
  const walker = page.createTreeWalker(nodes[0], NodeFilter.SHOW_TEXT);
  walker.currentNode = start;
  for (let text = start.nodeType === Node.TEXT_NODE ? start : walker.nextNode(); text; text = walker.nextNode()) {
    if (letters.length > enough || last.comparePoint(text, 0) > 0) break;
    for (const { 0: word, index } of text.data.matchAll(/[^\s\u200b\u00ad]+/g)) {
      letters += word;
      for (let i = 0; i < word.length; i++) places.push([text, index + i]);
    }
  }
  const ranges = [];
  let from = 0;
  for (const text of wanted) {
    const at = text ? letters.indexOf(text, from) : -1;
    if (at < 0) continue;
    from = at + text.length;
    const range = page.createRange();
    range.setStart(...places[at]);
    range.setEnd(places[from - 1][0], places[from - 1][1] + 1);
    ranges.push(range);
  }
  return ranges.length ? ranges : [around(start)];
}

// A list may lie in a closed tab, or wait for a script to fade it in.
function reveal(roots) {
  for (const [box, style] of revealed.reverse()) box.setAttribute("style", style);
  revealed = [];
  const force = (box, property, value) => {
    revealed.push([box, box.getAttribute("style") ?? ""]);
    box.style.setProperty(property, value, "important");
  };
  const holders = new Set();
  for (const root of roots) {
    for (let box = root.style ? root : root.parentElement; box && !holders.has(box); box = box.parentElement) {
      holders.add(box);
    }
  }
  const changes = [];
  for (const box of holders) {
    const { display, visibility, opacity } = getComputedStyle(box);
    if (display === "none") changes.push([box, "display", box.hidden ? "block" : "revert"]);
    if (visibility !== "visible") changes.push([box, "visibility", "visible"]);
    if (opacity < 0.1) changes.push([box, "opacity", "1"]);
  }
  // Banners and dialogs can no longer be closed, and would lie over the records.
  for (const box of nodes) {
    const position = box.style && !holders.has(box) && getComputedStyle(box).position;
    if (position === "fixed") changes.push([box, "display", "none"]);
    if (position === "sticky") changes.push([box, "position", "static"]);
  }
  for (const change of changes) force(...change);
}

function useStyles(wanted) {
  for (const node of nodes) if (node.localName === "style") node.disabled = !wanted;
  const small = ":where(svg) { max-width: 1.5em; max-height: 1.5em } :where(img) { max-width: 16em; max-height: 9em }";
  fallback.textContent = `html, body { visibility: visible !important; opacity: 1 !important }
    html { overflow: auto !important; scroll-behavior: auto !important }
    * { animation-duration: 0s !important; transition: none !important }
    ${data.unstyled || !wanted ? small : ""}`;
  fit();
  show(Math.max(0, sections.indexOf(section)));
}

function show(number) {
  section = sections[number];
  sections.forEach((one) => (one.hidden = one !== section));
  buttons.forEach((button, place) => button.setAttribute("aria-pressed", place === number));
  section.querySelectorAll("thead th").forEach((cell, place) => {
    if (place) cell.style.setProperty("--colour", colourOf(place - 1));
  });
  const marks = data.regions[number].map(([members, spots]) => [members.map((n) => nodes[n]).filter(Boolean), spots]);
  reveal(marks.flatMap(([members]) => members));
  records = marks.map(([members, spots]) => {
    const ranges = members.map(around);
    const fields = spots.flatMap(([column, place, texts]) => {
      const start = nodes[place];
      if (!start || !ranges.length) return [];
      const found = texts.length ? locate(start, texts, ranges.at(-1)) : [around(start)];
      return found.map((range) => ({ column, range, isText: texts.length > 0 }));
    });
    return { ranges, fields };
  });
  light({});
  if (records.length) bringIntoView(records[0]);
}

function bounds(ranges) {
  const rects = ranges.map((range) => range.getBoundingClientRect()).filter((rect) => rect.width || rect.height);
  if (!rects.length) return null;
  const edge = (side, most) => rects.reduce((found, rect) => most(found, rect[side]), rects[0][side]);
  const [left, top] = [edge("left", Math.min), edge("top", Math.min)];
  return new DOMRect(left, top, edge("right", Math.max) - left, edge("bottom", Math.max) - top);
}

// A box whose children all float has no height of its own.
const boundsOf = (record) => bounds([...record.ranges, ...record.fields.map((field) => field.range)]);

function rectsOf({ range, isText }) {
  return isText ? [...range.getClientRects()] : [range.getBoundingClientRect()];
}

function bringIntoView(record) {
  const box = boundsOf(record);
  if (!box || (box.top >= 0 && box.top + Math.min(box.height, 200) <= frame.clientHeight)) return;
  const { startContainer, startOffset } = record.ranges[0];
  const first = startContainer.childNodes[startOffset];
  (first.scrollIntoView ? first : startContainer).scrollIntoView({ block: "nearest" });
  frame.contentWindow.scrollBy(0, boundsOf(record).top - frame.clientHeight / 5);
  stage.scrollTo(0, 0);
}

function inView() {
  return records
    .map((record, row) => ({ record, row, box: boundsOf(record) }))
    .filter(({ box }) => box && box.bottom > 0 && box.top < frame.clientHeight);
}

function draw() {
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(scale * devicePixelRatio, scale * devicePixelRatio);
  const paint = ({ x, y, width, height }, colour, fill, line) => {
    pen.beginPath();
    pen.roundRect(x - 1, y, width + 2, height, 3);
    pen.fillStyle = colour + fill;
    pen.fill();
    pen.strokeStyle = colour;
    pen.lineWidth = line / scale;
    if (line) pen.stroke();
  };
  label.hidden = true;
  for (const { record, row, box } of inView()) {
    const isLit = row === lit.row;
    paint(box, RECORD, isLit ? "14" : "00", isLit ? 2.5 : 1);
    for (const field of record.fields) {
      const isOn = field.column === lit.column && (isLit || lit.row === undefined);
      const colour = colourOf(field.column);
      const rects = rectsOf(field).filter((rect) => rect.width);
      // A link lies on its text, so only its lower edge is marked until it is pointed at.
      for (const rect of rects) {
        if (isOn || field.isText) paint(rect, colour, isOn ? "40" : "28", isOn ? 2 : 0);
        else paint({ x: rect.x, y: rect.bottom - 1, width: rect.width, height: 2 }, colour, "c0", 0);
      }
      if (isOn && isLit && label.hidden && rects.length) showLabel(field.column, rects[0]);
    }
  }
}

function drawSoon() {
  cancelAnimationFrame(nextDrawing);
  nextDrawing = requestAnimationFrame(draw);
}

function showLabel(column, rect) {
  label.textContent = section.querySelectorAll("thead th")[column + 1].textContent;
  label.hidden = false;
  label.style.background = colourOf(column);
  label.style.left = `${Math.max(0, rect.left * scale - 2)}px`;
  label.style.top = `${Math.max(0, rect.top * scale - label.offsetHeight - 1)}px`;
}

function light(target) {
  lit = target;
  document.querySelectorAll(".lit").forEach((one) => one.classList.remove("lit"));
  const row = section?.querySelector("tbody").rows[lit.row ?? -1];
  const cell = row?.cells[(lit.column ?? -2) + 1];
  row?.classList.add("lit");
  cell?.classList.add("lit");
  cell?.style.setProperty("--colour", colourOf(lit.column));
  draw();
  return cell ?? row?.cells[0];
}

function pointAtPage({ clientX: x, clientY: y }) {
  const holds = (rect) => rect.left <= x && x <= rect.right && rect.top <= y && y <= rect.bottom;
  const hits = inView().filter(({ box }) => holds(box));
  const [hit] = hits.flatMap(({ record, row }) =>
    record.fields.filter((field) => rectsOf(field).some(holds)).map((field) => ({ row, ...field })),
  ).sort((a, b) => b.isText - a.isText);
  light({ row: (hit ?? hits.at(-1))?.row, column: hit?.column })?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function pointAtTable({ target }) {
  const cell = target.closest("td, th");
  if (!cell) return;
  const row = cell.closest("tbody") ? cell.parentElement.sectionRowIndex : undefined;
  if (cell.localName === "td") cell.title = cell.textContent;
  if (row !== undefined) bringIntoView(records[row]);
  light({ row, column: cell.cellIndex ? cell.cellIndex - 1 : undefined });
}

// The page is laid out at the width that it needs, and shrunk to fit.
function fit() {
  const size = (width) => {
    scale = stage.clientWidth / width;
    Object.assign(frame.style, {
      width: `${width}px`,
      height: `${stage.clientHeight / scale}px`,
      transform: `scale(${scale})`,
    });
  };
  size(Math.max(stage.clientWidth, NARROWEST));
  const overhang = nodes[0].scrollWidth - nodes[0].clientWidth;
  if (overhang > 0) size(Math.max(stage.clientWidth, Math.min(frame.clientWidth + overhang, WIDEST)));
  canvas.width = stage.clientWidth * devicePixelRatio;
  canvas.height = stage.clientHeight * devicePixelRatio;
  draw();
}

addEventListener("load", () => {
  build();
  const styled = document.getElementById("styled");
  styled.addEventListener("change", () => useStyles(styled.checked));
  useStyles(styled.checked);
  addEventListener("resize", fit);
  for (const kind of ["click", "auxclick", "submit"]) page.addEventListener(kind, (event) => event.preventDefault(), true);
  for (const kind of ["scroll", "load"]) page.addEventListener(kind, drawSoon, true);
  page.addEventListener("mousemove", pointAtPage);
  for (const area of [stage, ...document.querySelectorAll("table")]) area.addEventListener("mouseleave", () => light({}));
  sections.forEach((one) => one.addEventListener("mouseover", pointAtTable));
  buttons.forEach((button, number) => button.addEventListener("click", () => show(number)));
});
