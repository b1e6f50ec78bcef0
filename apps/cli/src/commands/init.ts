import { resolveUserPath } from "@hermes-action/base";
import { PROJECT_FILE, writeStarterConfig } from "@hermes-action/config";
import type { Handler } from "../arguments/parse.js";
import { printReport } from "../terminal/output.js";

export const init: Handler = async (args) => {
  const path = resolveUserPath(args.text("file") ?? PROJECT_FILE, process.cwd(), process.env);
  writeStarterConfig(path, { force: args.flag("force") ?? false });
  printReport(args, { ok: true, path }, `Created ${path}\n`);
  return 0;
};
