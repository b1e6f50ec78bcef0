import { BridgeError, decodeText } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import { Client, type Output } from "@hermes-action/core/internal";
import type { Gate } from "@hermes-action/policy";
import { inFlagTerms } from "../arguments/flag-terms.js";
import type { Arguments } from "../arguments/parse.js";
import { print, printJson } from "../terminal/output.js";
import { exitSoon, untilSignalled } from "../terminal/signals.js";
import { printDecision } from "./gate-decision.js";

const MAX_INPUT_BYTES = 16 * 1024 * 1024;
const TOO_LONG = `has more than ${MAX_INPUT_BYTES} bytes`;
const INPUT_TIMEOUT_MS = 10_000;
const EFFECTS: Readonly<Record<Gate["action"], string>> = {
  allow: "It passes.",
  approve: "It needs its own yes.",
  "approve-each": "It needs its own yes, each time.",
  "job-only": "It passes inside a task that a person approved, and is blocked elsewhere.",
  deny: "It is blocked.",
};

const refuse = (reason: string): BridgeError => new BridgeError("invalid_request", `The hook's input ${reason}.`, "");

async function readHookInput(): Promise<string> {
  const timer = setTimeout(() => process.stdin.destroy(refuse("did not end")), INPUT_TIMEOUT_MS);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_INPUT_BYTES) throw refuse(TOO_LONG);
      chunks.push(chunk);
    }
  } finally {
    clearTimeout(timer);
  }
  const decoded = decodeText(Buffer.concat(chunks));
  if (!decoded.ok) throw refuse("is not UTF-8");
  return decoded.text;
}

function describe({ name, action, effect, input = {}, within }: Gate): string {
  const conditions = Object.entries(input).map(([argument, pattern]) => `${argument} matches /${pattern}/`);
  if (effect) conditions.push(`the call ${effect}s`);
  if (within) conditions.push(`its files lie in ${within.join(" or ") || "the vault, which is not set"}`);
  return `${conditions.length > 0 ? `If ${conditions.join(" and ")}, the` : "The"} gate "${name}" decides: ${action}. ${EFFECTS[action]}`;
}

/** Never a project's file: Hermes may be working in any directory. A missing file is an error, and so blocks. */
function connect(args: Arguments, caller: ConstructorParameters<typeof Client>[0]): Client {
  return new Client(caller, { configPath: args.text("config") ?? userConfigPath(process.env) });
}

async function explain(args: Arguments, tool: string): Promise<number> {
  const profile = args.text("profile") ?? "default";
  const { gates, final } = await connect(args, { role: "operator", via: "cli" }).call("gate.explain", {
    profile,
    tool,
  });
  if (args.flag("json")) printJson({ tool, profile, gate: final?.name, action: final?.action ?? "allow", gates });
  else {
    const rest = final
      ? []
      : [
          `${gates.length > 0 ? "Otherwise no" : "No"} gate matches. If it acts, it needs a yes in a rehearsal, in a task and on a managed host.`,
        ];
    print(`${[`${tool}, in the profile ${profile}:`, ...gates.map(describe), ...rest].join("\n")}\n`);
  }
  return 0;
}

/** A client reads the config once, so each call has its own. */
async function judge(args: Arguments, hookInput: string, hungUp?: AbortSignal): Promise<Output<"gate.intercept">> {
  if (Buffer.byteLength(hookInput) > MAX_INPUT_BYTES) throw refuse(TOO_LONG);
  const profile = args.text("profile") ?? "";
  const client = connect(args, { id: `hermes:${profile}`, role: "hermes", via: "gate" });
  const ask = (signal: AbortSignal): Promise<Output<"gate.intercept">> =>
    client.call("gate.intercept", { profile, hookInput }, { signal });
  return untilSignalled((signal) => ask(hungUp ? AbortSignal.any([signal, hungUp]) : signal))
    .catch(inFlagTerms)
    .finally(() => (args.flag("lines") ? client.closeSoon() : client.close()));
}

export const gate = async (args: Arguments): Promise<number> => {
  const tool = args.text("explain");
  if (tool !== undefined) return explain(args, tool);
  if (args.flag("print-hook")) return (await import("./install.js")).printHook(args);

  if (args.flag("lines")) await (await import("./gate-lines.js")).answerLines(judge.bind(null, args));
  else printDecision((await judge(args, await readHookInput())).block);
  exitSoon();
  return 0;
};
