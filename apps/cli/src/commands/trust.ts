import { BridgeError, invalidRequest, visibleLine } from "@hermes-action/base";
import {
  findProjectFile,
  grantTrust,
  inspectProject,
  isTrusted,
  loadUserConfig,
  PROJECT_FILE,
  revokeTrust,
} from "@hermes-action/config";
import { isInsideHermes } from "@hermes-action/policy";
import type { Arguments, Handler } from "../arguments/parse.js";
import { askForYes, hasPerson } from "../terminal/confirm.js";
import { printNotice, printReport } from "../terminal/output.js";

async function confirm(args: Arguments): Promise<void> {
  if (isInsideHermes(process.env)) {
    throw new BridgeError(
      "nested_call",
      "Trust cannot be given from inside Hermes.",
      "Ask a person to run this command.",
    );
  }
  if (args.flag("yes")) return;
  if (!hasPerson())
    throw new BridgeError("untrusted_config", "There is no terminal to ask on.", "Read the file, then add --yes.");
  if (!(await askForYes("Trust this file?")))
    throw new BridgeError("untrusted_config", "The file was not trusted.", "Nothing has changed.");
}

export const trust: Handler = async (args) => {
  const { env } = process;
  const path = findProjectFile(process.cwd());
  if (!path) throw invalidRequest(`There is no ${PROJECT_FILE} here.`, "Run this command inside the project.");
  const report = (trusted: boolean, keys: readonly string[], sentence: string): number => {
    printReport(args, { ok: true, path, trusted, keys }, `${sentence}\n`);
    return 0;
  };
  if (args.flag("revoke")) {
    revokeTrust(path, env);
    return report(false, [], `${path} is not trusted any more.`);
  }

  const project = inspectProject(process.cwd(), env, loadUserConfig(env).config);
  const keys = project?.needsTrust.map(({ key }) => key) ?? [];
  if (!project || keys.length === 0) return report(false, [], `${path} needs no trust.`);
  if (!isTrusted(project.file, env)) {
    const settings = project.needsTrust.map(({ key, value }) => `  ${visibleLine(`${key}: ${JSON.stringify(value)}`)}`);
    printNotice(`${visibleLine(path)} sets:\n${settings.join("\n")}`);
    await confirm(args);
    grantTrust(project.file, env);
  }
  return report(true, keys, `${path} is trusted until it changes.`);
};
