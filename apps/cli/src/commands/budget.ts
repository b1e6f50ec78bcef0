import { type Budget, formatTime, invalidRequest } from "@hermes-action/base";
import { userLocale } from "@hermes-action/config";
import type { Arguments, Handler } from "../arguments/parse.js";
import { assertPerson } from "../terminal/confirm.js";
import { printReport } from "../terminal/output.js";
import { callOnce } from "./with-client.js";

const usd = (amount: number): string => `USD ${amount.toFixed(2)}`;

function describeBudget(budget: Budget): string {
  const { month, spentUsd, limitUsd, monthlyUsd, isSpent, hasUnpriced, unreadable } = budget;
  const raised = limitUsd === monthlyUsd ? "" : ` (raised from ${usd(monthlyUsd)})`;
  const end = formatTime(Date.parse(budget.endsAt), { ...userLocale(process.env), language: "en" });
  return [
    `${usd(spentUsd)}${hasUnpriced ? " + unknown" : ""} of ${usd(limitUsd)}${raised} is spent in ${month}.`,
    ...(isSpent ? [`Metered work is stopped until ${end}. To go on: hermes-action budget raise NEW_LIMIT`] : []),
    ...unreadable.map((profile) => `The costs of ${profile} cannot be read, so its metered work is stopped.`),
  ].join("\n");
}

function report(args: Arguments, budget: Budget | null): number {
  const text = budget ? describeBudget(budget) : "There is no budget. Set budget.monthly_usd in host.yaml.";
  printReport(args, budget, `${text}\n`);
  return 0;
}

export const show: Handler = async (args) => report(args, await callOnce(args, "budget.show", {}));

export const raise: Handler = async (args) => {
  const [word = ""] = args.words;
  if (!/^\d+(\.\d+)?$/.test(word))
    throw invalidRequest(`"${word}" is not an amount.`, "Give this month's new limit in USD, such as 80.");
  assertPerson("Raising the budget", `Ask a person to run: hermes-action budget raise ${word}`);
  return report(args, await callOnce(args, "budget.raise", { usd: Number(word) }));
};
