import type { Output } from "@hermes-action/core/internal";
import type { Handler } from "../arguments/parse.js";
import { printNotice, printReport, printWarning } from "../terminal/output.js";
import { startProgress } from "../terminal/progress.js";
import { untilSignalled } from "../terminal/signals.js";
import { formatTable } from "../terminal/table.js";
import { withClient } from "./with-client.js";

type Tool = Output<"tools">["tools"][number];

const VERDICTS: Readonly<Record<Tool["verdict"], string>> = {
  pass: "passes",
  record: "needs a yes",
  hold: "needs a yes",
  "needs-task": "needs a task",
  block: "blocked",
};

function row({ name, tool = name, server, toolset, effect, verdict, source, gate, conditionalGates }: Tool): string[] {
  const unless = conditionalGates.length > 0 ? `; for some arguments, gate ${conditionalGates.join(", ")}` : "";
  return [server ?? toolset, tool, `${effect}s`, VERDICTS[verdict], `${source}${gate ? ` ${gate}` : ""}${unless}`];
}

export const tools: Handler = async (args) => {
  const progress = startProgress("Asking Hermes for its tools");
  const report = await withClient(args, (client) =>
    untilSignalled((signal) => client.call("tools", { profile: args.text("profile") }, { signal })),
  ).finally(progress.stop);
  printReport(args, report, formatTable([["FROM", "TOOL", "EFFECT", "VERDICT", "SOURCE"], ...report.tools.map(row)]));
  if (args.flag("json")) return 0;
  printNotice(`The verdicts are those of a rehearsal on ${report.profile}. Arguments can make a read an action.`);
  report.warnings.forEach(printWarning);
  return 0;
};
