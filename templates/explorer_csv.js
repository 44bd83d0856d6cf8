// Saves a view as a CSV file.

const LONGEST_FILE_NAME = 60;

/**
 * An apostrophe keeps a spreadsheet from running site text as a formula. In many countries it starts a new cell at each semicolon.
 * @param {string | number} value
 */
function csvCell(value) {
  const guarded = String(value).replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r])/, "'").replace(/([;\r\n])(?="*[=+\-@])/g, "$1'");
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** Names a view in whole words, the filter that says most first. @param {View} view */
function fileName(view) {
  const scopeLast = [...view.filters].sort((a, b) => Number(a.name === "scope") - Number(b.name === "scope"));
  const description = [...scopeLast.map((filter) => filter.label), view.searched].join(" ");
  let name = "urls";
  for (const word of description.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) {
    if (name.length + word.length >= LONGEST_FILE_NAME) break;
    name += "-" + word;
  }
  return name;
}

/** Gives, by row, the numbers of the findings that a view is about. @param {Data} data @param {View} view */
function findingsByRow(data, view) {
  const stepCauses = new Set(view.step?.causes);
  /** @type {number[][]} */
  const byRow = data.url.map(() => []);
  data.findingRow.forEach((row, i) => {
    const cause = data.findingCause[i];
    if (view.wantedCauses[cause] && (!view.step || stepCauses.has(cause))) byRow[row].push(i);
  });
  return byRow;
}

/** @param {Data} data @param {View} view @returns {Promise<[string, (row: number) => string | number][]>} */
async function csvColumns(data, view) {
  const { causes } = data.names;
  const findings = findingsByRow(data, view);
  const yes = say("label.yes"), no = say("label.no");
  /** @type {[string, (row: number) => string | number][]} */
  const columns = [
    [say("workbook.column.url"), (row) => data.url[row]],
    [say("column.verdict"), (row) => answerOf(data, row, view.crawler)?.label ?? ""],
    [say("column.reason"), (row) => answerOf(data, row, view.crawler)?.reason ?? ""],
    [say("column.http-status"), (row) => data.status[row] || ""],
    [say("column.title"), (row) => data.title[row]],
    [say("column.in-sitemap"), (row) => (data.flags[row] & LISTED ? yes : no)],
    [say("column.inlinks"), (row) => data.inlinks[row]],
    [say("html.column.findings"), (row) => [...new Set(findings[row].map((i) => causes[data.findingCause[i]].title))].join("; ")],
  ];
  if (data.names.google) columns.push([say("google.title"), (row) => data.google[row]]);
  if (data.names.logs) columns.push([say("logs.crawls"), (row) => (isLogged(data, row) ? data.crawls[row] : "")]);
  if (view.byFinding || view.step) {
    const evidence = await data.evidence();
    // A page that suffers from a rule or a resource has no finding of its own.
    const roots = new Set(view.step?.causes.map((id) => causes[id].label));
    const indirect = say("html.explorer.affected-by-step", [...roots].slice(0, 5).join("; ") + (roots.size > 5 ? "; …" : ""));
    columns.push([say("column.evidence"), (row) => findings[row].map((i) => expand(data, row, evidence[i])).join("\n") || indirect]);
  }
  return columns;
}

/** @param {Data} data @param {View} view */
async function download(data, view) {
  const columns = await csvColumns(data, view);
  let name = fileName(view);
  // A draft's or staging's rows must not pass for the live site's.
  const mark = document.querySelector(".draft-mark");
  if (mark) {
    columns.push([say("column.judged-by"), () => mark.textContent ?? ""]);
    name += mark.getAttribute("data-file-suffix");
  }
  const lines = [columns.map(([heading]) => heading), ...view.rows.map((row) => columns.map(([, cell]) => cell(row)))];
  // The byte order mark tells Excel that this is UTF-8.
  const file = new Blob(["\ufeff", ...lines.map((line) => line.map(csvCell).join(",") + "\r\n")], { type: "text/csv" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name + ".csv" });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
