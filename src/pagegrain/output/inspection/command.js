// The command that gives the table, in the words of a shell.
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const QUOTING = {
  sh(word) {
    if (/^[\w./-][\w@%+=:,./-]*$/.test(word)) return word;
    // fish reads a backslash as an escape even between single quotes, so it stands outside them.
    const quoted = word.replace(/['\\]/g, "'\\$&'");
    // Pasted as it is, a control character would act on the terminal.
    const bytes = (mark) => [...new TextEncoder().encode(mark)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`);
    return `'${quoted.replace(UNPRINTABLE, (mark) => `'$'${bytes(mark).join("")}''`)}'`;
  },
  powershell(word) {
    if (/^(--)?[a-z][a-z-]*$/.test(word)) return word;
    // PowerShell takes curly quotes for straight ones.
    if (word.search(UNPRINTABLE) < 0) return `'${word.replace(/['\u2018-\u201b]/g, "$&$&")}'`;
    const escaped = word.replace(/[`$"\u201c-\u201e]/g, "`$&");
    return `"${escaped.replace(UNPRINTABLE, (mark) => `\`u{${mark.codePointAt(0).toString(16)}}`)}"`;
  },
};

const csvField = (text) => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const tidy = (text) => text.replace(/\s+/g, " ").replace(UNPRINTABLE, "").trim();

const tickedIn = (view) => view.order.filter((column) => column.isTicked);
const needsAllColumns = (view) => tickedIn(view).some((column) => column.own === null);
const sourceOf = (view, column) => (needsAllColumns(view) ? column.full : column.own);

function picksOf(view) {
  const ticked = tickedIn(view);
  const usual = view.columns.filter((column) => column.own !== null);
  const isUsual = (column, place) => column === usual[place] && column.name === column.own;
  if (ticked.length === usual.length && ticked.every(isUsual)) return [];
  return ticked.map((column) => [sourceOf(view, column), column.name]);
}

function optionsOf(view, example) {
  if (example) {
    const values = example.values.flatMap(({ name, text }) => ["--example", `${name}=${text}`]);
    return [...example.listOptions, ...values];
  }
  const options = [...view.listOptions, ...view.columnOptions];
  if (needsAllColumns(view)) options.push("--all-columns");
  const picks = picksOf(view).map(([own, name]) => csvField(own === name ? own : `${own}=${name}`));
  return picks.length ? [...options, "--columns", picks.join(",")] : options;
}

// Why no command gives the table, if none does.
function obstacleOf(view, example) {
  const names = (example?.values ?? tickedIn(view)).map(({ name }) => name.toLowerCase());
  if (!names.length) return "Tick at least one column.";
  if (names.includes("")) return "Give every column a name.";
  const twice = names.find((name, place) => names.indexOf(name) !== place);
  if (twice) return `Two columns are called ${twice}. Rename one.`;
  if (example?.values.some(({ text }) => !text)) return "Give every value of the example a text.";
  const unsayable = (example ? names : picksOf(view).map(([own]) => own)).find((name) => name.includes("="));
  if (!unsayable) return "";
  return `A command cannot name the column ${unsayable}, for its equals sign. ${example ? "Rename" : "Untick"} it.`;
}

const commandOf = (shell, words) => ["pagegrain", ...words].map(QUOTING[shell]).join(" ");
