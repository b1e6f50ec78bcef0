import { invalidRequest } from "@hermes-action/base";
import { watchOnce, watch as watchUntil } from "@hermes-action/operations";
import type { Handler } from "../arguments/parse.js";
import { reportChecks } from "../terminal/checks.js";
import { openLog } from "../terminal/log.js";
import { untilSignalled } from "../terminal/signals.js";
import { hostSource } from "./host-source.js";

export const watch: Handler = (args) =>
  untilSignalled(async (signal) => {
    if (args.flag("once")) return reportChecks(args, await watchOnce(hostSource(args), { signal }));
    if (args.flag("json")) throw invalidRequest("A watch that goes on has no report to print as JSON.", "Add --once.");
    const log = openLog();
    await watchUntil(hostSource(args), { signal, log: (line, level = "info") => log[level](line) });
    return 0;
  });
