// The table, and what a user changes about it: its columns, or the example that it is learned from.
const table = byId("table");
const buttons = [...document.querySelectorAll("nav button")];
let dragged;

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (text, title, onclick) => make("button", { type: "button", title, ariaLabel: title, onclick }, text);

// A field for one of a column's or a value's texts.
function textBox(owner, key, ariaLabel) {
  const box = make("input", { type: "text", value: owner[key], ariaLabel, spellcheck: false, dir: "auto" });
  const resize = () => (box.size = Math.min(Math.max(box.value.length, 3), 32));
  box.oninput = () => {
    owner[key] = tidy(box.value);
    resize();
    showTable();
  };
  resize();
  return box;
}

function show(number) {
  view = data.views[number];
  [example, pinned] = [null, {}];
  document.querySelectorAll(".about").forEach((one, place) => (one.hidden = place !== number));
  buttons.forEach((one, place) => one.setAttribute("aria-pressed", place === number));
  markView();
  showChoices();
  // A wide table often starts with pictures, badges and links.
  const weight = ({ number, isAddress, name }) => {
    const texts = new Set(view.records.slice(0, 20).map(({ cells }) => cells[number].join(" ").slice(0, 40)));
    return isAddress ? 0 : [...texts].join("").length * (name === "title" ? 10 : 1);
  };
  const [main] = tickedIn(view).sort((a, b) => weight(b) - weight(a));
  const heading = main && table.querySelector(`th[data-column="${main.number}"]`);
  const pane = table.parentElement;
  const isCut = heading && heading.offsetLeft + heading.offsetWidth > pane.clientWidth;
  pane.scrollTo(isCut ? heading.offsetLeft - table.rows[0].cells[0].offsetWidth : 0, 0);
}

function showChoices() {
  byId("columns").replaceChildren(...view.order.map(columnChip));
  byId("values").replaceChildren(...(example?.values ?? []).map(valueChip));
  byId("choosing").hidden = !!example;
  byId("teaching").hidden = byId("copy-inspect").hidden = !example;
  showTable();
}

function columnChip(column, place) {
  const move = (to, focus) => {
    if (to < 0 || to >= view.order.length) return;
    view.order.splice(to, 0, ...view.order.splice(place, 1));
    showChoices();
    byId("columns").children[to].querySelectorAll("input, button")[focus]?.focus();
  };
  const tick = make("input", { type: "checkbox", checked: column.isTicked, ariaLabel: `Keep ${column.name}` });
  tick.onchange = () => {
    column.isTicked = tick.checked;
    // A column that gathers rare fields is not there with --all-columns, which gives each its own.
    for (const other of tick.checked ? view.columns : []) {
      const clash = (a, b) => a.own === null && b.full === null;
      if (clash(column, other) || clash(other, column)) other.isTicked = false;
    }
    showChoices();
    byId("columns").children[place].firstChild.focus();
    table.querySelector(`th[data-column="${column.number}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };
  const sample = view.records.map(({ cells }) => cells[column.number].join(", ")).find(Boolean) ?? "";
  const chip = make(
    "li",
    { title: sample.slice(0, 300), className: column.isTicked ? "" : "off", draggable: true },
    tick,
    textBox(column, "name", `Name of ${column.name}`),
    button("‹", `Move ${column.name} left`, () => move(place - 1, 2)),
    button("›", `Move ${column.name} right`, () => move(place + 1, 3)),
  );
  chip.style.setProperty("--colour", colourOf(column.number));
  chip.onmouseenter = () => pointAt({ column: column.number });
  // Within the name, a drag selects text.
  chip.onmousedown = ({ target }) => (chip.draggable = target.type !== "text");
  chip.ondragstart = () => (dragged = move);
  chip.ondragend = () => (dragged = null);
  chip.ondragover = (event) => dragged && event.preventDefault();
  chip.ondrop = () => dragged?.(place);
  return chip;
}

function valueChip(value) {
  const boxes = [textBox(value, "name", `Name of ${value.name}`), "=", textBox(value, "text", `Text of ${value.name}`)];
  return make("li", {}, ...boxes, button("×", `Remove ${value.name}`, () => teach(example, [], [value])));
}

function cellOf(texts, number) {
  const short = texts.map((text) => (text.length > 300 ? `${text.slice(0, 300)}…` : text));
  const parts = short.length > 1 ? short.flatMap((text) => [make("span", {}, text), " "]) : short;
  const cell = make("td", {}, make("div", { dir: "auto" }, ...parts));
  if (number !== undefined) cell.dataset.column = number;
  cell.classList.toggle("address", !!view.columns[number]?.isAddress);
  return cell;
}

// Of an example's value that is a whole cell, the rest of the column is known. Of another it is not.
function exampleRows() {
  const own = (value) => cellOf([value.text]);
  if (example.row === undefined) return [example.values.map(own)];
  return view.records.map(({ cells }, row) =>
    example.values.map((value) => {
      if (value.number !== undefined && value.text === value.whole) return cellOf(cells[value.number], value.number);
      return row === example.row ? own(value) : cellOf(["?"]);
    }),
  );
}

function showTable() {
  const columns = example?.values ?? tickedIn(view);
  const headings = columns.map(({ name, number }) => {
    const heading = make("th", { scope: "col" }, name);
    if (number !== undefined) heading.dataset.column = number;
    heading.style.setProperty("--colour", colourOf(number));
    return heading;
  });
  const rows = example
    ? exampleRows()
    : view.records.map(({ cells }) => columns.map(({ number }) => cellOf(cells[number], number)));
  table.tHead.replaceChildren(make("tr", {}, make("th"), ...headings));
  table.tBodies[0].replaceChildren(
    ...rows.map((cells, row) => make("tr", {}, make("th", { scope: "row" }, row + 1), ...cells)),
  );
  showCommand();
  light(pinned);
}

function showCommand() {
  const obstacle = obstacleOf(view, example);
  const words = ["extract", ...data.arguments, ...optionsOf(view, example)];
  byId("command").value = obstacle ? "" : commandOf(byId("shell").value, words);
  byId("status").textContent = obstacle;
  byId("copy").disabled = byId("copy-inspect").disabled = !!obstacle;
}

async function copy(text) {
  byId("command").value = text;
  try {
    await navigator.clipboard.writeText(text);
    byId("status").textContent = "Copied.";
  } catch {
    byId("command").select();
    byId("status").textContent = document.execCommand("copy") ? "Copied." : "Selected. Copy it from here.";
  }
}

// An example's values are those of one record, so a value of another starts a new one.
function teach({ owner, row, listOptions }, added, removed = []) {
  const kept = example?.owner === owner ? example.values.filter((value) => !removed.includes(value)) : [];
  for (const value of added) {
    const taken = kept.map(({ name }) => name);
    let name = value.name;
    for (let count = kept.length + 1; !name || taken.includes(name); count++) name = `${value.name || "field"}_${count}`;
    kept.push({ ...value, name, text: tidy(value.text), whole: tidy(value.text) });
  }
  example = kept.length ? { owner, row, listOptions, values: kept } : null;
  showChoices();
}

function toggle(source, value) {
  const isSame = (other) => other.whole === tidy(value.text) && other.number === value.number;
  const earlier = example?.owner === source.owner && example.values.find(isSame);
  teach(source, earlier ? [] : [value], earlier ? [earlier] : []);
}

const rowSource = (row) => ({ owner: records[row], row, listOptions: view.listOptions });

function valueAt(row, number) {
  const { name, isAddress } = view.columns[number];
  const texts = view.records[row].cells[number];
  return { name, number, text: isAddress ? (texts[0] ?? "") : texts.join(" ") };
}

function teachPinned() {
  const { row, column } = pinned;
  if (row === undefined) return;
  const numbers = column === undefined ? tickedIn(view).map(({ number }) => number) : [column];
  const values = numbers.map((number) => valueAt(row, number)).filter(({ text }) => text);
  if (column === undefined) example = null;
  if (column !== undefined && values.length) toggle(rowSource(row), values[0]);
  else teach(rowSource(row), values);
}

function clickPage(event) {
  const { row, column, texts, missed } = foundAt(event);
  const selected = tidy(page.getSelection().toString());
  const hasText = [...event.target.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  const loose = selected || texts?.join(" ") || (hasText ? tidy(event.target.textContent) : "");
  const range = selected ? page.getSelection().getRangeAt(0).cloneRange() : texts ? undefined : around(event.target);
  let source = { owner: page, listOptions: [] };
  if (row !== undefined) source = rowSource(row);
  else if (missed) source = { owner: missed, listOptions: listTakingIn(missed) };
  pin({ row, column });
  // A double click selects a word, which takes the place of the value that its first click added.
  if (event.detail > 1 && selected && example?.owner === source.owner) example.values.pop();
  if (missed && !selected && example?.owner !== missed) {
    teach(source, missed.example.map(([name, text]) => ({ name, text })));
  } else if (column !== undefined && !selected && valueAt(row, column).text) {
    toggle(source, valueAt(row, column));
  } else if (loose) {
    toggle(source, { name: view.columns[column]?.name ?? "", text: loose, range });
  }
}

function listTakingIn({ members }) {
  const wider = data.hasWider && data.views[1];
  return wider && wider.records.some((record) => record.members[0] === members[0]) ? wider.listOptions : [];
}

function cellAt({ row, column }) {
  const line = example && example.row === undefined ? null : table.tBodies[0].rows[row ?? -1];
  return line?.querySelector(`[data-column="${column}"]`) ?? line?.cells[0];
}

function light(target) {
  lit = target;
  for (const [name, place] of Object.entries({ lit, pinned })) {
    table.querySelectorAll(`.${name}`).forEach((one) => one.classList.remove(name));
    const cell = cellAt(place);
    cell?.parentElement.classList.add(name);
    if (cell?.localName === "td") cell.classList.add(name);
    cell?.style.setProperty("--colour", colourOf(place.column));
  }
  draw();
}

const isPinned = () => pinned.row !== undefined || pinned.column !== undefined;
const revealCell = (target) => cellAt(target)?.scrollIntoView({ block: "nearest", inline: "nearest" });

function pin(target) {
  pinned = target;
  byId("teach").hidden = target.row === undefined;
  byId("teach").textContent = `Make this ${target.column === undefined ? "row the" : "value an"} example`;
  light(target);
  revealCell(target);
}

// While something is pinned, the pointer moves neither the page nor the table.
function pointAt(target) {
  if (!isPinned()) bringIntoView(target);
  light(target);
}

function placeOf({ target }) {
  const cell = target.closest("td, th");
  if (!cell) return {};
  if (cell.localName === "td") cell.title = cell.textContent;
  const isRecord = cell.closest("tbody") && !(example && example.row === undefined);
  const column = cell.dataset.column === undefined ? undefined : Number(cell.dataset.column);
  return { row: isRecord ? cell.parentElement.sectionRowIndex : undefined, column };
}

function clickTable(event) {
  const place = placeOf(event);
  bringIntoView(place);
  pin(place.row === pinned.row && place.column === pinned.column ? {} : place);
}

function pressInTable(event) {
  if (event.key === "Enter") return teachPinned();
  const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
  if (!step || !records.length) return;
  event.preventDefault();
  const numbers = [undefined, ...(example?.values ?? tickedIn(view)).flatMap(({ number }) => number ?? [])];
  const within = (place, list) => Math.max(0, Math.min(place, list.length - 1));
  const row = within((pinned.row ?? -step[0]) + step[0], records);
  pin({ row, column: numbers[within(numbers.indexOf(pinned.column) + step[1], numbers)] });
  bringIntoView(pinned);
}

addEventListener("load", () => {
  for (const one of data.views) {
    one.columns.forEach((column, number) => Object.assign(column, { number, isTicked: column.own !== null }));
    one.order = [...one.columns];
  }
  build();
  useStyles(byId("styled").checked);
  if (navigator.userAgent.includes("Windows")) byId("shell").value = "powershell";
  show(0);
  byId("styled").onchange = ({ target }) => {
    useStyles(target.checked);
    markView();
    light(pinned);
  };
  addEventListener("resize", fit);
  for (const kind of ["click", "auxclick", "submit", "dragstart"]) {
    page.addEventListener(kind, (event) => event.preventDefault(), true);
  }
  for (const kind of ["scroll", "load"]) page.addEventListener(kind, drawSoon, true);
  page.addEventListener("click", clickPage);
  page.addEventListener("mousemove", (event) => {
    light(foundAt(event));
    if (!isPinned()) revealCell(lit);
  });
  for (const one of [document, page]) one.addEventListener("keydown", ({ key }) => key === "Escape" && pin({}));
  for (const area of [stage, table, byId("columns")]) area.onmouseleave = () => light(pinned);
  table.onmouseover = (event) => pointAt(placeOf(event));
  table.onclick = clickTable;
  table.parentElement.onkeydown = pressInTable;
  buttons.forEach((one, number) => (one.onclick = () => (pin({}), show(number))));
  if (data.hasWider) byId("widen").onclick = buttons[1].onclick;
  byId("teach").onclick = teachPinned;
  byId("forget").onclick = () => (pin({}), teach(example, [], example.values));
  byId("shell").onchange = showCommand;
  const command = (...words) => commandOf(byId("shell").value, [words[0], ...data.arguments, ...words.slice(1)]);
  byId("copy").onclick = () => copy(command("extract", ...optionsOf(view, example)));
  byId("copy-inspect").onclick = () => copy(command("inspect", ...optionsOf(view, example), "-o", "example.html"));
});
