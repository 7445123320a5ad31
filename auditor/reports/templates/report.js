"use strict";
// Stored text enters the page only as text nodes.
const PAGE = 100;
const FINDINGS = 20;
const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

function drawFinding(finding, rules, previous) {
  const [before, evidence, after] = finding.quote;
  const where = [finding.severity, finding.where].filter(Boolean).join(", ");
  const heading = element("p", "", element("b", "", finding.rule), " ", element("span", "muted", where), " ", finding.message);
  const node = element("div", `finding ${finding.severity}`, heading);
  if (evidence && !previous.some((other) => other.quote[1].includes(evidence))) {
    node.append(element("blockquote", "", before, element("mark", "", evidence), after));
  }
  const advice = previous.some((other) => other.rule === finding.rule) ? [] : [rules[finding.rule].join(" ")];
  node.append(...[...finding.notes, ...advice].map((note) => element("p", "muted", note)));
  return node;
}

function drawRecord(record, rules, most = FINDINGS) {
  const badge = element("span", "badge", `${record.severity} ${record.score}`);
  const node = element("article", record.severity, element("h3", "", badge, record.id, " ", element("span", "muted", record.store)));
  node.append(element("p", "muted", `Score: ${record.parts}`));
  if (record.reach) node.append(element("p", "", `Reach: ${record.reach}`));
  record.findings.slice(0, most).forEach((finding, number) => {
    node.append(drawFinding(finding, rules, record.findings.slice(Math.max(0, number - FINDINGS), number)));
  });
  if (record.findings.length > most) {
    const button = element("button", "", `Show more of its ${record.findings.length} findings`);
    button.addEventListener("click", () => node.replaceWith(drawRecord(record, rules, most * 5)));
    node.append(button);
  }
  return node;
}

function start({ records, rules }) {
  let matching = [];
  let shown = 0;
  const wording = (record) =>
    (record.wording ??= [record.id, record.store, ...record.findings.flatMap((f) => [f.rule, f.message, f.quote.join("")])]
      .join(" ")
      .toLowerCase());

  function showMore(count) {
    byId("records").append(...matching.slice(shown, shown + count).map((record) => drawRecord(record, rules)));
    shown = Math.min(matching.length, shown + count);
    byId("more").hidden = shown === matching.length;
    byId("count").textContent = `Showing ${shown} of ${matching.length} matching records (${records.length} flagged).`;
  }

  function filter() {
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const [severity, rule] = [byId("severity").value, byId("rule").value];
    matching = records.filter(
      (record) =>
        (!severity || record.severity === severity) &&
        (!rule || record.findings.some((finding) => finding.rule === rule)) &&
        words.every((word) => wording(record).includes(word)),
    );
    shown = 0;
    byId("records").replaceChildren();
    showMore(PAGE);
  }

  for (const id of ["search", "severity", "rule"]) byId(id).addEventListener("input", filter);
  byId("more").addEventListener("click", () => showMore(PAGE));
  window.addEventListener("beforeprint", () => showMore(Math.max(0, 10 * PAGE - shown)));
  filter();
}

if (byId("data")) start(JSON.parse(byId("data").textContent));
