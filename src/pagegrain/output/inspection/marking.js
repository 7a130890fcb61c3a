// Draws the copy of the page, and marks its records, their fields and what was left out.
const COLOURS = ["#d9480f", "#0c8599", "#9c36b5", "#2b8a3e", "#c2255c", "#b08500", "#5f3dc4", "#7a5c3d"];
const [RECORD, LEFT_OUT, UNUSED] = ["#2456d6", "#e03131", "#6b7280"];
const SVG = "http://www.w3.org/2000/svg";
const NO_PICTURE = `data:image/svg+xml,<svg xmlns="${SVG}" width="48" height="36" style="background:%238883"/>`;
const [NARROWEST, WIDEST] = [800, 1440];

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const [stage, frame, canvas, label] = ["stage", "page", "marks", "label"].map(byId);
const colourOf = (column) => COLOURS[column % COLOURS.length] ?? UNUSED;

const nodes = [];
let page; // the frame's document
let fallback; // the style that keeps the copy readable
let scale = 1;
let view; // the list that is shown
let example = null; // the values that the user has picked
let nextDrawing;
let records = []; // each with the ranges that it and its fields cover
let leftOut = []; // the items among them
let pinned = {}; // the row and the column that were clicked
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
  if (tag === "a") made.setAttribute("draggable", "false"); // so that its text can be selected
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
    * { animation-duration: 0s !important; transition: none !important; user-select: text !important }
    ${data.unstyled || !wanted ? small : ""}`;
  fit();
}

function markView() {
  const membersOf = ({ members }) => members.map((number) => nodes[number]).filter(Boolean);
  reveal(view.records.flatMap(membersOf));
  // An example belongs to a record, which must outlast a change of styles.
  view.marks ??= [view.records, view.leftOut].map((items) =>
    items.map((item) => {
      const ranges = membersOf(item).map(around);
      const fields = (item.spots ?? []).flatMap(([number, place, texts]) => {
        const start = nodes[place];
        if (!start || !ranges.length) return [];
        const found = texts.length ? locate(start, texts, ranges.at(-1)) : [around(start)];
        return found.map((range) => ({ column: number < 0 ? undefined : number, range, texts, isText: texts.length > 0 }));
      });
      return { ...item, ranges, fields };
    }),
  );
  [records, leftOut] = view.marks;
  bringIntoView({ row: 0 });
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

// A record, or of a column the nearest field.
function bringIntoView({ row, column }) {
  const isInView = (box) => box.top >= 0 && box.top + Math.min(box.height, 200) <= frame.clientHeight;
  const fields = (row === undefined ? records : [records[row]])
    .flatMap((record) => record?.fields ?? [])
    .filter((field) => column !== undefined && field.column === column && bounds([field.range]));
  const boxes = fields.length ? fields.map(({ range }) => () => bounds([range])) : [() => boundsOf(records[row])];
  if ((!fields.length && !(records[row] && boxes[0]())) || boxes.some((box) => isInView(box()))) return;
  const distances = boxes.map((box) => Math.abs(box().top));
  const nearest = distances.indexOf(Math.min(...distances));
  const { startContainer, startOffset } = fields[nearest]?.range ?? records[row].ranges[0];
  const first = startContainer.childNodes[startOffset] ?? startContainer;
  (first.scrollIntoView ? first : first.parentElement).scrollIntoView({ block: "nearest" });
  frame.contentWindow.scrollBy(0, boxes[nearest]().top - frame.clientHeight / 5);
  stage.scrollTo(0, 0);
}

function inView(items) {
  return items
    .map((record, row) => ({ record, row, box: boundsOf(record) }))
    .filter(({ box }) => box && box.bottom > 0 && box.top < frame.clientHeight);
}

// The column's name in the table that is shown, if it is in it.
function nameOf(column) {
  const shown = example?.values ?? view.columns.filter(({ isTicked }) => isTicked);
  return column === undefined ? undefined : shown.find(({ number }) => number === column)?.name;
}

function draw() {
  const pen = canvas.getContext("2d");
  pen.reset();
  pen.scale(scale * devicePixelRatio, scale * devicePixelRatio);
  const paint = ({ x, y, width, height }, colour, fill, line, dash = 0) => {
    pen.beginPath();
    pen.roundRect(x - 1, y, width + 2, height, 3);
    pen.fillStyle = colour + fill;
    pen.fill();
    pen.strokeStyle = colour;
    pen.lineWidth = line / scale;
    pen.setLineDash(dash ? [dash / scale] : []);
    if (line) pen.stroke();
  };
  label.hidden = true;
  for (const { record, box } of inView(leftOut)) {
    const isOn = record === lit.missed || record === example?.owner;
    paint(box, LEFT_OUT, isOn ? "24" : "0c", isOn ? 2.5 : 1.5, 6);
    if (record === lit.missed) showLabel("Left out. Click to make it an example.", LEFT_OUT, box);
  }
  for (const { record, row, box } of inView(records)) {
    const isLit = row === lit.row || row === pinned.row;
    paint(box, RECORD, isLit ? "14" : "00", isLit ? 2.5 : 1);
    for (const field of record.fields) {
      const isAt = (place) => field.column !== undefined && field.column === place.column && (place.row ?? row) === row;
      const isOn = isAt(lit) || isAt(pinned);
      const name = nameOf(field.column);
      const colour = name === undefined ? UNUSED : colourOf(field.column);
      const rects = rectsOf(field).filter((rect) => rect.width);
      // A link lies on its text, so only its lower edge is marked until it is pointed at.
      for (const rect of rects) {
        if (isOn) paint(rect, colour, "40", 2);
        else if (name === undefined) field.isText && paint(rect, colour, "00", 1, 2);
        else if (field.isText) paint(rect, colour, "28", 0);
        else paint({ x: rect.x, y: rect.bottom - 1, width: rect.width, height: 2 }, colour, "c0", 0);
      }
      if (isAt(lit) && label.hidden && rects[0]?.top >= 0) {
        showLabel(name ?? `${view.columns[field.column].name} (left out)`, colour, rects[0]);
      }
    }
  }
  for (const { range } of example?.values ?? []) {
    for (const rect of range?.getClientRects() ?? []) paint(rect, RECORD, "20", 1.5);
  }
}

function drawSoon() {
  cancelAnimationFrame(nextDrawing);
  nextDrawing = requestAnimationFrame(draw);
}

function showLabel(text, colour, rect) {
  label.textContent = text;
  label.hidden = false;
  label.style.background = colour;
  label.style.left = `${Math.max(0, rect.left * scale - 2)}px`;
  label.style.top = `${Math.max(0, rect.top * scale - label.offsetHeight - 1)}px`;
}

// What is under the pointer: a record and perhaps its field, or an item that was left out.
function foundAt({ clientX: x, clientY: y }) {
  const holds = (rect) => rect.left <= x && x <= rect.right && rect.top <= y && y <= rect.bottom;
  const hits = inView(records).filter(({ box }) => holds(box));
  const claim = ({ isText, column }) => 2 * isText + !!view.columns[column]?.isTicked;
  const [hit] = hits
    .flatMap(({ record, row }) =>
      record.fields.filter((field) => rectsOf(field).some(holds)).map((field) => ({ row, ...field })),
    )
    .sort((a, b) => claim(b) - claim(a));
  if (hits.length) return hit ?? { row: hits.at(-1).row };
  return { missed: inView(leftOut).find(({ box }) => holds(box))?.record };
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
