// Tries rules on new rows, and says which fired and why.

import { api, loadInto, whileBusy } from "../api.js";
import { byId, el, empty, fill, icon } from "../dom.js";
import { count, listed, whole } from "../format.js";
import { moreButton } from "../paging.js";
import { conclusionText, conditionChips, conditionText, isNumeric, letter } from "../rule-card.js";
import { address, announce, bench, drafts, on, page } from "./bench.js";
import { download } from "./downloads.js";
import { menu } from "./menu.js";
import { ticked } from "./pool.js";
import { savedItems } from "./saved.js";
import { tally } from "./summary.js";
import { checkLine } from "./tiles.js";

const PAGE = 20;
const MAX_EXPLAINED = 6; // of the rules that did not fire
const [choice, ruleFile, smiles, files, result] = [
  "apply-rules",
  "apply-rule-file",
  "apply-smiles",
  "apply-file",
  "applied",
].map(byId);
let choices = new Map();
let wanted;

async function offerChoices() {
  const saved = await savedItems();
  const here = (name, rules) => ({ name, ...bench.goal, rules });
  choices = new Map([
    ...saved.map((item) => [item.id, item]),
    ...(ticked().length ? [["ticked", here("The ticked combination", ticked())]] : []),
    ...(bench.rule?.conditions.length ? [["rule", here("The inspected rule", [bench.rule])]] : []),
    ["file", { name: "From a JSON file…" }],
  ]);
  fill(
    choice,
    [...choices].map(([value, { name }]) => el("option", { value }, name)),
  );
  if (choices.has(wanted)) choice.value = wanted;
  showRuleFile();
}

function showRuleFile() {
  ruleFile.required = choice.value === "file";
  ruleFile.hidden = !ruleFile.required;
}

function submission() {
  const form = new FormData();
  const { labels, direction, rules } = choices.get(choice.value);
  if (rules) form.set("draft", JSON.stringify({ labels, direction, rules: drafts(rules) }));
  else form.set("rules", ruleFile.files[0]);
  const pasted = smiles.value.trim() ? [new File([smiles.value], "pasted.smi")] : [];
  for (const file of files.files.length ? files.files : pasted) form.append("file", file);
  return form;
}

function verdict(row, rules) {
  const fired = rules.filter((rule) => row.matches.includes(rule.id));
  if (fired.length) return el("span.badge.good", listed([...new Set(fired.map(conclusionText))]));
  return row.undecided.length
    ? el("span.badge.warning", "cannot tell")
    : el("span.badge", "no rule fired");
}

function resultRow(row, rules, met, picture) {
  const reason = (rule, place) => {
    const checks = rule.conditions.map((condition, at) => ({
      column: condition.column,
      condition: conditionText(condition),
      value: row.values[condition.column],
      met: met[place][at][row.place] === "1",
    }));
    const fired = row.matches.includes(rule.id);
    if (!fired && (row.matches.length || place >= MAX_EXPLAINED)) return null;
    const shown = fired ? checks : checks.filter((check) => !check.met);
    return el(
      "p.row",
      el("strong.small", `${letter(place)} ${fired ? "fired:" : "failed:"}`),
      shown.map(checkLine),
    );
  };
  const src = picture && `data:image/svg+xml,${encodeURIComponent(picture)}`;
  return el(
    "li.applied-row",
    src && el("img", { src, alt: `Structure of ${row.name}` }),
    el(
      "div",
      el("p.row", el("strong", row.name), verdict(row, rules)),
      row.smiles && el("code.muted", row.smiles),
      Object.values(row.values).some(Boolean)
        ? rules.map(reason)
        : el("p.hint", "Its structure or its values could not be read. The notes above say why."),
    ),
  );
}

async function show(form, { rules, met, notes, ...answer }) {
  const rows = answer.rows.map((row, place) => ({ ...row, place }));
  const fired = rows.filter((row) => row.matches.length);
  const ordered = [...fired, ...rows.filter((row) => !row.matches.length)];

  async function pageAt(offset) {
    const next = ordered.slice(offset, offset + PAGE);
    const marked = (row) =>
      rules.filter((rule) => row.matches.includes(rule.id)).flatMap((rule) => rule.conditions);
    const molecules = next.map((row) => ({
      smiles: row.smiles,
      marked: marked(row).map(({ column }) => column),
    }));
    const pictures = "smiles" in rows[0] ? await api.post(address("drawings"), { molecules }) : [];
    return next.map((row, at) => resultRow(row, rules, met, pictures[at]));
  }

  const list = el("ul.plain", await pageAt(0));
  const exportAs = (format) => {
    form.set("format", format);
    return download(address("apply"), form, `applied.${format}`);
  };
  const formats = Object.entries({ Excel: "xlsx", CSV: "csv", JSON: "json" });
  const ruleLine = (rule, place) =>
    el(
      "div.row",
      el("strong", letter(place)),
      conditionChips(rule),
      el(
        "span.hint",
        `→ ${conclusionText(rule)}`,
        rule.rescored &&
          ` · here ${isNumeric(rule) ? count(rule.support, "row") : tally(rule.hits, rule.support - rule.hits)}`,
      ),
    );
  fill(
    result,
    el(
      "div.spread",
      el(
        "h2",
        `A rule fired for ${whole(fired.length)} of ${count(rows.length, "smiles" in rows[0] ? "molecule" : "row")}`,
      ),
      menu(
        [icon("download"), "Export"],
        formats.map(([text, format]) => [text, () => exportAs(format)]),
      ),
    ),
    el("div.stack.tight", rules.map(ruleLine)),
    notes.length > 0 &&
      el(
        "details",
        el("summary.small", "Notes on the rules and the data"),
        el(
          "ul.small",
          notes.map((text) => el("li", text)),
        ),
      ),
    list,
    moreButton(list, rows.length, pageAt),
  );
}

byId("apply-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const form = submission();
  whileBusy(byId("apply-go"), () =>
    loadInto(
      fill(result),
      api.post(address("apply"), form),
      (answer) => show(form, answer),
      "Scoring…",
    ),
  );
});

// The one given last is the one meant.
smiles.addEventListener("input", () => {
  files.value = "";
});
choice.addEventListener("change", () => {
  wanted = choice.value;
  showRuleFile();
});
on("tab", () => bench.tab === "apply" && offerChoices());
on("apply", (id) => {
  wanted = id;
  announce("open", "apply");
});
fill(
  result,
  empty(
    "Nothing scored yet",
    `Choose rules, give new ${page.noun}s, and see which rule fires for each, and why.`,
  ),
);
