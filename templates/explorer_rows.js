// Draws the rows. Site text reaches the page as text nodes only.

/** @typedef {{key: string, label: string, reason: string, anchor: string}} Answer Its anchor may be empty. */

/** @param {string} tag @param {string} className @param {...(string | Node)} children */
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** An origin inside a query is part of the address, and stays. @param {Data} data @param {string} text */
const brief = (data, text) => readable(` ${text}`.replaceAll(` ${data.names.origin}/`, " /").slice(1));

/** Links text to a line of robots.txt, if the report shows that line. @param {string} text @param {string} anchor */
function lineLink(text, anchor) {
  if (!document.getElementById(anchor)) return text;
  const link = element("a", "line", text);
  link.setAttribute("href", "#" + anchor);
  return link;
}

/**
 * Gives a row's verdict or, for a crawler of the matrix, what robots.txt tells it. Only the audit's crawler has verdicts.
 * @param {Data} data @param {number} row @param {number} [crawler] @returns {Answer | undefined}
 */
function answerOf(data, row, crawler) {
  if (crawler !== undefined) {
    const rule = ruleFor(data, row, crawler);
    if (!rule) return undefined;
    const label = crawlerAnswer(data.names.crawlers[crawler], rule.allow);
    return { key: rule.allow ? "indexable" : "blocked", label, reason: rule.label, anchor: rule.anchor };
  }
  if (!hasVerdict(data, row)) return { key: "not-fetched", label: say("html.explorer.not-a-page"), reason: "", anchor: "" };
  const { id, label } = data.names.verdicts[data.verdict[row]];
  const anchor = id === "blocked" ? data.names.rules[data.rule[row]].anchor : "";
  return { key: id, label, reason: expand(data, row, data.reason[row]), anchor };
}

/** @param {Data} data @param {View} view @param {number} row */
function tableRow(data, view, row) {
  const toggle = element("button", "toggle", brief(data, data.url[row]));
  toggle.setAttribute("aria-expanded", "false");
  const answerCell = element("td", "answer");
  const answer = answerOf(data, row, view.crawler);
  if (answer) {
    const reason = element("small", "", lineLink(brief(data, answer.reason), answer.anchor));
    answerCell.append(element("i", "key " + answer.key), answer.label, reason);
  }
  if (data.google[row]) answerCell.append(element("small", "", data.google[row]));
  const tr = element("tr", "",
    element("td", "", toggle, element("small", "", data.title[row])),
    answerCell,
    element("td", "n", data.status[row] ? String(data.status[row]) : ""),
    element("td", "n", NUMBERS.format(data.inlinks[row])),
    ...(data.names.logs ? [element("td", "n", isLogged(data, row) ? NUMBERS.format(data.crawls[row]) : "")] : []),
    element("td", "n", data.findings[row] ? NUMBERS.format(data.findings[row]) : ""));
  toggle.onclick = async () => {
    const [details, evidence, anchors] = await Promise.all([data.details(), data.evidence(), data.findingAnchors()]);
    const open = toggle.getAttribute("aria-expanded") === "true";
    toggle.setAttribute("aria-expanded", String(!open));
    if (open) {
      tr.nextElementSibling?.remove();
      return;
    }
    const cell = element("td", "", rowFacts(data, view, row, details[row]), rowFindings(data, row, evidence, anchors));
    cell.setAttribute("colspan", String(tr.children.length));
    tr.after(element("tr", "evidence", cell));
  };
  return tr;
}

/** @param {Data} data @param {View} view @param {number} row @param {string} details Names and values between tabs. */
function rowFacts(data, view, row, details) {
  const facts = element("dl", "facts");
  /** @param {string} name @param {...(string | Node)} value */
  const add = (name, ...value) => facts.append(element("div", "", element("dt", "", name), element("dd", "", ...value)));
  /** @param {string} crawler @param {Rule | undefined} rule */
  const addRule = (crawler, rule) => {
    if (rule) add(say("html.explorer.crawling"), `${crawlerAnswer(crawler, rule.allow)}. `, lineLink(rule.label, rule.anchor));
  };

  const link = element("a", "", data.url[row]);
  if (/^https?:\/\//.test(data.url[row])) link.setAttribute("href", data.url[row]);
  add(say("workbook.column.url"), link);
  if (data.status[row]) add(say("column.http-status"), String(data.status[row]));
  if (view.crawler !== undefined) addRule(data.names.crawlers[view.crawler], ruleFor(data, row, view.crawler));
  else if (data.flags[row] & RULES_KNOWN) addRule(data.names.crawler, data.names.rules[data.rule[row]]);
  const parts = expand(data, row, details).split("\t");
  for (let i = 0; i + 1 < parts.length; i += 2) add(parts[i], parts[i + 1]);
  return facts;
}

/** @param {Data} data @param {number} row @param {string[]} evidence @param {string[]} anchors */
function rowFindings(data, row, evidence, anchors) {
  const list = element("ul", "plain");
  data.findingRow.forEach((subject, i) => {
    if (subject !== row) return;
    const { severity, title } = data.names.causes[data.findingCause[i]];
    const label = data.names.severities.find(({ id }) => id === severity)?.label ?? "";
    list.append(element("li", "", element("span", "severity " + severity, label), " ", element("strong", "", title),
      element("code", "", lineLink(expand(data, row, evidence[i]), anchors[i]))));
  });
  return list;
}
