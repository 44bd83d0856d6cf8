// Unpacks the columns that report/internal/html/explorer.go writes. A row is an index into each of them.

/**
 * @typedef {{check: string, title: string, label: string, severity: string}} Cause
 * @typedef {{label: string, allow: boolean, anchor: string}} Rule Its anchor is the id of its line in the report.
 * @typedef {{title: string, causes: number[]}} Step
 * @typedef {object} Names What the numbers in the columns stand for.
 * @property {string} origin
 * @property {string} crawler The one that the verdicts are for.
 * @property {{id: string, label: string, known: boolean}[]} verdicts
 * @property {Cause[]} causes
 * @property {Step[]} steps
 * @property {Rule[]} rules The first stands for no rule.
 * @property {{name: string, depth: number}[]} sitemaps
 * @property {string[]} crawlers
 * @property {number[][]} answers Each gives the deciding rule by crawler. The first is empty, for unknown rules.
 * @property {{id: string, label: string}[]} hides What is behind a block.
 * @property {{id: string, label: string}[]} severities
 * @property {boolean} logs Whether the rows have hits from access logs.
 * @property {boolean} google Whether any row has a verdict of Google's.
 * @typedef {Awaited<ReturnType<typeof loadData>>} Data
 */

const IN_REPORT = 1, LISTED = 2, RULES_KNOWN = 4, ON_SITE = 8;

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @template T @param {() => T} make @returns {() => T} */
function once(make) {
  /** @type {T | undefined} */
  let value;
  return () => {
    value ??= make();
    return value;
  };
}

/** @param {string} name */
function inflate(name) {
  const text = atob(byId("column-" + name).textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @param {string} name */
const texts = async (name) => (await inflate(name).text()).split("\n").slice(0, -1);
/** @param {string} name */
const numbers = async (name) => new Uint32Array(await inflate(name).arrayBuffer());

async function loadData() {
  /** @type {Names} */
  const names = await inflate("names").json();
  const [url, title, target, reason, google, sitemapRows, stepRows] = await Promise.all(
    ["url", "title", "target", "reason", "google", "sitemapRows", "stepRows"].map(texts));
  const [verdict, status, inlinks, rule, hides, flags, answers, findingRow, findingCause] = await Promise.all(
    ["verdict", "status", "inlinks", "rule", "hides", "flags", "answers", "findingRowGap", "findingCause"].map(numbers));
  const crawls = await numbers("crawls");
  for (let i = 1; i < findingRow.length; i++) findingRow[i] += findingRow[i - 1];
  const findings = new Uint32Array(url.length);
  for (const row of findingRow) findings[row]++;
  return {
    names, url, title, target, reason, google, sitemapRows, stepRows, verdict, status, inlinks, rule, hides, flags, answers,
    findingRow, findingCause, findings, crawls,
    // What the first view does not need waits until it is asked for.
    details: once(() => texts("details")),
    evidence: once(() => texts("evidence")),
    findingAnchors: once(() => texts("findingAnchor")),
    searchText: once(() => url.map((address, row) => searchText(address, title[row]))),
    pageKeys: once(() => url.map(pageKey)),
    paths: once(() => url.map((address) => readable(address.slice(address.indexOf("/", "https://".length))))),
  };
}

/** Marks with 1 the rows in some lists of gaps between row numbers. @param {Data} data @param {string[]} lists */
function markRows(data, lists) {
  const marks = new Uint8Array(data.url.length);
  for (const list of lists) {
    let row = 0;
    for (const gap of list.split(",").slice(0, -1)) {
      row += Number(gap);
      marks[row] = 1;
    }
  }
  return marks;
}

/** A mark stands for the path that the row redirects or points to. @param {Data} data @param {number} row @param {string} text */
const expand = (data, row, text) => text.split("\x01").join(data.target[row]);

/** The logs say nothing of other sites. @param {Data} data @param {number} row */
const isLogged = (data, row) => Boolean(data.flags[row] & ON_SITE);

/** Files and resources have no verdict as pages, but may be blocked. @param {Data} data @param {number} row */
const hasVerdict = (data, row) => Boolean(data.flags[row] & IN_REPORT) || data.names.verdicts[data.verdict[row]].id === "blocked";

/**
 * Gives the rule that decides a row for a crawler of the matrix, or nothing if the rules are unknown.
 * @param {Data} data @param {number} row @param {number} crawler @returns {Rule | undefined}
 */
const ruleFor = (data, row, crawler) => data.names.rules[data.names.answers[data.answers[row]][crawler]];

/** Letters beyond ASCII are shown and searched as letters. @param {string} address */
function readable(address) {
  if (!address.includes("%")) return address;
  return address.replace(/(%[89A-F][0-9A-F])+/gi, (escaped) => {
    try {
      const plain = decodeURIComponent(escaped);
      return /[\p{C}\p{Z}]/u.test(plain) ? escaped : plain;
    } catch {
      return escaped;
    }
  });
}
