import { visibleLine } from "@hermes-action/base";
import { markdownText } from "../markdown.js";
import type { UsageReport } from "./report.js";
import { isIncomplete, sectionsOf, titleOf } from "./sections.js";

export function usageAsMarkdown(report: UsageReport): string {
  const line = (cells: readonly string[]): string => `| ${cells.map(markdownText).join(" | ")} |\n`;
  const tables = sectionsOf(report).map(({ title, heading, rows }) => {
    const lines = [heading, heading.map(() => "---"), ...rows.map(({ cells }) => cells)];
    return `\n## ${title}\n\n${lines.map(line).join("")}`;
  });
  return `# ${titleOf(report)}\n${tables.join("")}`;
}

const COLUMNS = [
  "month",
  "kind",
  "profile",
  "provider",
  "model",
  "name",
  "sessions",
  "inputTokens",
  "outputTokens",
  "cacheReadTokens",
  "cacheWriteTokens",
  "totalTokens",
  "amount",
  "currency",
  "basis",
  "value",
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], string | number | null>>;

/** A spreadsheet runs a cell that starts with one of these, quoted or not. Some split cells at a semicolon. */
function csvCell(value: Row[keyof Row]): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = visibleLine(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function figureRows(kind: string, figures: object, labels?: Row): Row[] {
  return Object.entries(figures).map(([name, value]) => ({ kind, ...labels, name, value }));
}

/** One table, in which `kind` says what a row is. */
export function usageAsCsv(report: UsageReport): string {
  const { models, estimates, budget, previous, operations, findings } = report;
  const totalRows = (of: typeof previous): Row[] =>
    Object.entries(of.totals).map(([currency, amount]) => {
      const ofModels = currency === "USD" && { totalTokens: of.allModels.totalTokens };
      const basis = isIncomplete(of, currency) ? "unknown" : undefined;
      return { month: of.month, kind: "total", amount, currency, basis, ...ofModels };
    });
  const rows: Row[] = [
    ...models.map((use) => ({ kind: "model", ...use, amount: use.costUsd, currency: "USD" })),
    ...estimates,
    ...report.services.map((cost) => ({ kind: "service", ...cost, value: cost.count })),
    ...Object.entries(report.income).map(([currency, amount]) => ({
      kind: "income",
      amount,
      currency,
      basis: "actual",
    })),
    ...totalRows(report),
    ...totalRows(previous),
    ...(budget ? [{ kind: "budget", amount: budget.raisedToUsd ?? budget.monthlyUsd, currency: "USD" }] : []),
    ...operations.cron.flatMap(({ profile, ...rate }) => figureRows("cron", rate, { profile })),
    ...operations.pipelines.flatMap(({ name, ...rate }) =>
      figureRows("pipeline", rate).map((row) => ({ ...row, name: `${name}: ${row.name}` })),
    ),
    ...figureRows("approvals", operations.approvals),
    ...findings.map(({ id, detail }) => ({ kind: "finding", name: id, value: detail })),
  ];
  const lines = rows.map((row) => COLUMNS.map((column) => csvCell({ month: report.month, ...row }[column])));
  return [COLUMNS, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("");
}
