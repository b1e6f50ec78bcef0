import { realpathSync } from "node:fs";
import {
  addressesInClear,
  BridgeError,
  type ErrorInfo,
  invalidRequest,
  isInClearByName,
  isTailnetHost,
  messageOf,
  nodeProgram,
  PROFILE_NAME,
  resolveUserPath,
  suggest,
  VERSION,
  visibleLine,
} from "@hermes-action/base";
import {
  applyChanges,
  type Change,
  HINT,
  type InstallRequest,
  localServer,
  planChanges,
  remoteServer,
  type Server,
  SKILL,
  skippedAgents,
  snippetsFor,
  TARGETS,
  type Target,
} from "@hermes-action/installers";
import { findHermes } from "@hermes-action/runtime/home";
import { gateHook, hookYaml } from "@hermes-action/runtime/hook";
import type { Arguments, Handler } from "../arguments/parse.js";
import { askForYes, hasPerson } from "../terminal/confirm.js";
import { print, printError, printJson, printNotice, printReport, printWarning } from "../terminal/output.js";
import { untilSignalled } from "../terminal/signals.js";
import { planPlugin } from "./install-plugin.js";
import { longestCallSeconds, ownConfig, reachServer } from "./reach-server.js";

const SHORTEST_TOOL_TIMEOUT_SECONDS = 900;
const REFUSED: ErrorInfo = {
  code: "install_refused",
  message: "Nothing has changed, because a step was refused.",
  hint: "Mend that and run this again.",
};

function ownServer(args: Arguments, hermesCommand: string): Server {
  const { env } = process;
  const [url, tokenEnv, config] = [args.text("url"), args.text("token-env"), args.text("config")];
  if (url !== undefined || tokenEnv !== undefined) return remoteServer(url, tokenEnv);
  const configPath = config && resolveUserPath(config, process.cwd(), env);
  const script = realpathSync(process.argv[1] ?? "");
  return localServer({ node: nodeProgram(env), script, hermes: findHermes(hermesCommand, env), configPath }, env);
}

function misfitsOf(target: Target, inProject: boolean): string[] {
  if (target === "hermes") return ["project", "project-hint", "write", "print", "mcp", "url", "token-env"];
  if (target === "mcp") return ["project", "project-hint", "profile"];
  return ["write", ...(inProject ? ["url", "token-env"] : []), ...(inProject || target !== "all" ? ["profile"] : [])];
}

function installRequest(args: Arguments, direction: InstallRequest["direction"]): InstallRequest {
  const [word = ""] = args.words;
  const target = TARGETS.find((known) => known === word);
  if (!target) throw invalidRequest(`"${word}" is nothing to ${direction}.`, suggest(word, TARGETS));
  const has = (name: string): boolean => (args.text(name) ?? "false") !== "false";
  const misfit = misfitsOf(target, has("project")).find(has);
  if (misfit) {
    const hint =
      "--project and --project-hint go with an agent; --write and, in a project, --url go with mcp; --profile goes with hermes.";
    const command = `${direction} ${word}${has("project") && misfit !== "project" ? " --project" : ""}`;
    throw invalidRequest(`--${misfit} does not go with "${command}".`, hint);
  }

  const config = ownConfig(args.text("config"), { lenient: direction === "uninstall" });
  const request: InstallRequest = {
    ...{ direction, target, cwd: process.cwd(), env: process.env, version: VERSION },
    ...{ project: has("project"), projectHint: has("project-hint"), write: has("write"), force: has("force") },
    toolTimeoutSeconds: Math.max(SHORTEST_TOOL_TIMEOUT_SECONDS, longestCallSeconds(config)),
  };
  if (target === "hermes") return request;
  const needsServer = direction === "install" && (has("mcp") || target === "mcp" || !(request.project || has("print")));
  try {
    return { ...request, server: ownServer(args, config.runtime.command) };
  } catch (error) {
    if (needsServer) throw error;
    return request;
  }
}

/** An agent sends its token wherever a name leads that day, so for plain http it gets the tailnet's address instead. */
async function byAddress(url: string): Promise<{ url: string; note: string }> {
  const addresses = await addressesInClear(url).catch(() => []);
  const [address, target] = [addresses.find(isTailnetHost), new URL(url)];
  const name = target.hostname;
  if (!address)
    throw invalidRequest(
      `${name} leads to ${addresses[0] ?? "no address"}, and not to the tailnet, so plain http could show the token to others.`,
      "Use https, or connect Tailscale and run this again.",
    );
  target.hostname = address;
  const note = `The entry has ${address} in place of ${name}, which could lead elsewhere while Tailscale is down. Tailscale Serve answers only under the name: use https for that.`;
  return { url: target.href, note };
}

type Snippets = ReturnType<typeof snippetsFor>;

function snippetsOf({ server, toolTimeoutSeconds }: InstallRequest): Snippets {
  return server ? snippetsFor(server, toolTimeoutSeconds) : [];
}

const snippetText = (snippets: Snippets): string =>
  snippets.map(({ client, file, text }) => `# ${client} (${file})\n${text}\n`).join("\n");

function printOnly(args: Arguments, request: InstallRequest): number {
  const skill = request.target === "mcp" ? undefined : SKILL;
  const hint = request.projectHint ? `${HINT}\n` : undefined;
  const snippets = request.target === "mcp" || args.flag("mcp") ? snippetsOf(request) : undefined;
  const text = [skill, hint, snippets && snippetText(snippets)].filter(Boolean).join("\n");
  printReport(args, { ok: true, skill, hint, snippets }, text);
  return 0;
}

const PARTS = { skill: "", hint: "the hint in ", mcp: "the MCP entry in ", plugin: "Hermes' plugin in " };

function line({ agent, kind, action, path, detail }: Change): string {
  return visibleLine(`${agent ? `${agent}: ` : ""}${action} ${PARTS[kind]}${path}${detail ? `. ${detail}` : ""}`);
}

async function confirmForce(args: Arguments, changes: readonly Change[]): Promise<void> {
  const forced = changes.filter((change) => change.forced);
  if (forced.length === 0 || args.flag("yes") || !hasPerson()) return;
  printNotice(`Your own changes will be lost in:\n${forced.map(({ path }) => `  ${visibleLine(path)}`).join("\n")}`);
  if (!(await askForYes("Go on?"))) throw new BridgeError("install_refused", "Not confirmed.", "Nothing has changed.");
}

/** A missing Hermes is no fault of the entry, and may be installed next. A remote host is for `doctor` to try. */
async function verify(
  { direction, project, server }: InstallRequest,
  warnings: string[],
  signal: AbortSignal,
): Promise<void> {
  if (direction === "uninstall" || project || !server || "url" in server) return;
  const { fault } = await reachServer(server, signal).catch((error: unknown) => {
    throw new Error(`the registered command does not answer as an MCP server: ${messageOf(error)}`);
  });
  if (fault) warnings.push(`${fault} Then run this command again, so that the entry finds it.`);
}

async function carryOut(args: Arguments, request: InstallRequest, notes: string[] = []): Promise<number> {
  const plugin = planPlugin(request, args);
  const steps = [...planChanges(request), ...plugin.steps];
  const changes = steps.map(({ apply: _, ...change }) => change);
  const refused = changes.filter(({ action }) => action === "refused");
  const dryRun = args.flag("dry-run") ?? false;
  const warnings = [...notes, ...skippedAgents(request), ...plugin.notes];
  if (refused.length === 0 && !dryRun) {
    await confirmForce(args, changes);
    await untilSignalled((signal) => applyChanges(steps, { signal, verify: () => verify(request, warnings, signal) }));
  }

  // What would have been done beside a refusal was not, and must not read as if it had.
  const shown = refused.length > 0 && !dryRun ? refused : changes;
  const error = refused.length > 0 ? REFUSED : undefined;
  const exitCode = error ? 1 : 0;
  const snippets = args.flag("mcp") ? snippetsOf(request) : undefined;
  if (args.flag("json")) printJson({ ok: !error, exitCode, dryRun, changes: shown, warnings, error, snippets });
  else {
    for (const change of shown) print(`${line(change)}${dryRun ? " (dry-run)" : ""}\n`);
    if (snippets) print(`\n${snippetText(snippets)}`);
    warnings.forEach(printWarning);
    if (error) printError(error);
  }
  return exitCode;
}

export const install: Handler = async (args) => {
  const request = installRequest(args, "install");
  const notes: string[] = [];
  if (request.server && "url" in request.server && isInClearByName(request.server.url)) {
    const { url, note } = await byAddress(request.server.url);
    request.server.url = url;
    notes.push(note);
  }
  if (!args.flag("print")) return carryOut(args, request, notes);
  notes.forEach(printWarning);
  return printOnly(args, request);
};

export const uninstall: Handler = (args) => carryOut(args, installRequest(args, "uninstall"));

export function printHook(args: Arguments): number {
  const profile = args.text("profile") ?? "default";
  const server = ownServer(args, "hermes");
  if ("url" in server || !PROFILE_NAME.test(profile)) {
    throw invalidRequest("--profile must be a Hermes profile name.", "Hermes' root is called default.");
  }
  const hook = gateHook(server, profile, process.env);
  printReport(args, hook, hookYaml(hook, profile));
  return 0;
}
