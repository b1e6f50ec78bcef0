import { addUp } from "@hermes-action/runtime/home";
import { formatMoney, formatSpan } from "../format.js";
import type { Rate } from "./figures.js";
import type { Use } from "./models.js";
import type { UsageReport } from "./report.js";
import type { ServiceCost } from "./services.js";

/** One table of the report, as plain text that each format lays out and escapes in its own way. */
export interface Section {
  title: string;
  heading: string[];
  /** `share`, from 0 to 1, is the length of a row's bar. */
  rows: { cells: string[]; share?: number }[];
}

const count = (value: number): string => value.toLocaleString("en-US");
const percent = (share: number | null): string => (share === null ? "-" : `${Math.floor(share * 1000) / 10}%`);
const wait = (seconds: number | null): string => (seconds === null ? "-" : formatSpan(seconds));

function costOf({ costUsd, basis }: Use): string {
  if (costUsd === null) return "unknown";
  return `${formatMoney(costUsd)}${basis === "unknown" ? " + unknown" : basis === "included" ? " (included)" : ""}`;
}

function useSection<Row extends Use>(title: string, uses: readonly Row[], labels: (keyof Row & string)[]): Section {
  const most = Math.max(1, ...uses.map(({ totalTokens }) => totalTokens));
  const rows = uses.map((use) => {
    const counts = [use.sessions, use.inputTokens, use.cacheReadTokens + use.cacheWriteTokens, use.outputTokens];
    const cells = [...labels.map((label) => String(use[label])), ...counts.map(count), costOf(use)];
    return { cells, share: use.totalTokens / most };
  });
  const names = labels.map((label) => label.charAt(0).toUpperCase() + label.slice(1));
  return { title, heading: [...names, "Sessions", "Input", "Cached", "Output", "Cost"], rows };
}

type MonthTotals = UsageReport["previous"];

/** Whether some of a month's total in that currency is not known. */
export const isIncomplete = ({ services, allModels }: MonthTotals, currency: string): boolean =>
  services.some(({ amount }) => amount === null) || (currency === "USD" && allModels.unpricedSessions > 0);

function totalsSection(report: UsageReport): Section {
  const months = [report, report.previous];
  // A zero would say that a host which did not exist ran for nothing.
  const row = (label: string, cell: (month: MonthTotals) => string): string[] => [
    label,
    ...months.map((month) =>
      month.isBeforeHost && month.allModels.totalTokens === 0 && !month.totals.USD ? "-" : cell(month),
    ),
  ];
  const totalRows = (currency: string): string[][] => [
    row(
      `Total in ${currency}`,
      (month) =>
        formatMoney(month.totals[currency] ?? 0, currency) + (isIncomplete(month, currency) ? " + unknown" : ""),
    ),
    row("Of that, measured", ({ measured }) => formatMoney(measured[currency] ?? 0, currency)),
    row("Of that, assumed", ({ totals, measured }) =>
      formatMoney(addUp([totals[currency] ?? 0, -(measured[currency] ?? 0)]), currency),
    ),
  ];
  const incomeRow = (currency: string): string[] =>
    row(`Income in ${currency}, measured by Stripe`, ({ income, services }) =>
      services.some(({ source, amount }) => source === "stripe" && amount !== null)
        ? formatMoney(income[currency] ?? 0, currency)
        : "unknown",
    );
  const rows = [
    row("Tokens", ({ allModels }) => count(allModels.totalTokens)),
    row("Models", ({ allModels }) => costOf(allModels)),
    ...Object.keys({ ...report.totals, ...report.previous.totals }).flatMap(totalRows),
    ...Object.keys({ ...report.income, ...report.previous.income }).map(incomeRow),
  ];
  return {
    title: "Totals",
    heading: ["Figure", ...months.map(({ month }) => month)],
    rows: rows.map((cells) => ({ cells })),
  };
}

function serviceRow({ source, name, amount, currency, count: times, unitPrice }: ServiceCost): Section["rows"][number] {
  if (amount === null) return { cells: [name, "unknown", "Not reported"] };
  const by = { x: "by X", stripe: "by Stripe", receipts: "from receipts" }[source];
  const price = unitPrice?.toLocaleString("en-US", { maximumSignificantDigits: 6 });
  const basis =
    times === undefined ? `Measured ${by}` : `${count(times)} measured ${by}, at an assumed ${currency} ${price}`;
  return { cells: [name, formatMoney(amount, currency), basis] };
}

function budgetRows({ budget, allModels, services }: UsageReport): Section["rows"] {
  if (!budget) return [];
  const { monthlyUsd, raisedToUsd, spentUsd, exceeded } = budget;
  const limit = raisedToUsd ?? monthlyUsd;
  const rest = formatMoney(Math.abs(limit - spentUsd));
  const isOpen =
    allModels.unpricedSessions > 0 || services.some(({ source, amount }) => source === "x" && amount === null);
  const [more, atMost] = isOpen ? [" + unknown", "at most "] : ["", ""];
  const state = exceeded ? `EXCEEDED by ${rest}${more}` : `${atMost}${rest} left`;
  const cells = [`${formatMoney(limit)}${raisedToUsd ? " (raised)" : ""}`, `${formatMoney(spentUsd)}${more}`, state];
  return [{ cells, share: exceeded ? 1 : spentUsd / (limit || 1) }];
}

function rateRow(name: string, { succeeded, failed, successRate }: Rate, ...more: number[]): Section["rows"][number] {
  return { cells: [name, ...[succeeded, failed, ...more].map(count), percent(successRate)], share: successRate ?? 0 };
}

/** The report's tables, without those that have no rows. */
export function sectionsOf(report: UsageReport): Section[] {
  const { cron, pipelines, approvals } = report.operations;
  const decided = [approvals.asked, approvals.approved, approvals.rejected, approvals.expired, approvals.pending];
  const sections: Section[] = [
    totalsSection(report),
    { title: "Budget", heading: ["Monthly", "Spent", "State"], rows: budgetRows(report) },
    useSection("By profile", report.byProfile, ["profile"]),
    useSection("By provider", report.byProvider, ["provider"]),
    useSection(
      "By model",
      report.models.map((use) => (use.fallback ? { ...use, model: `${use.model} (fallback)` } : use)),
      ["model", "provider", "profile"],
    ),
    {
      title: "Other costs",
      heading: ["Name", "Cost", "Basis"],
      rows: [
        ...report.services.map(serviceRow),
        ...report.estimates.map(({ name, amount, currency }) => ({
          cells: [name, `${formatMoney(amount, currency)} (estimate)`, "Assumed"],
        })),
      ],
    },
    {
      title: "Cron runs",
      heading: ["Profile", "Succeeded", "Failed", "Success"],
      rows: cron.map((row) => rateRow(row.profile, row)),
    },
    {
      title: "Pipeline runs",
      heading: ["Pipeline", "Succeeded", "Failed", "Stopped", "Success"],
      rows: pipelines.map((row) => rateRow(row.name, row, row.stopped)),
    },
    {
      title: "Approvals",
      heading: ["Asked", "Approved", "Rejected", "Expired", "Pending", "Median wait", "Longest wait"],
      rows: [{ cells: [...decided.map(count), wait(approvals.medianWaitSeconds), wait(approvals.longestWaitSeconds)] }],
    },
    {
      title: "Findings",
      heading: ["About", "Finding"],
      rows: report.findings.map(({ id, detail }) => ({ cells: [id, detail] })),
    },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

export function titleOf({ month, timezone }: UsageReport): string {
  return `Usage in ${month} (${timezone})`;
}
