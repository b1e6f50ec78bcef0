// Our Hermes plugin as a frontend. It carries calls and results; every decision is a method's.
import { existsSync } from "node:fs";
import { BridgeError, type Env, parseJsonObject, toBridgeError } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import { SELF_TEST_REASON, SELF_TEST_TOOL } from "@hermes-action/runtime/hook";
import { Client } from "./client.js";
import type { Input } from "./methods.js";

const OPERATIONS = [
  "hello",
  "call",
  "session",
  "result",
  "continue",
  "task",
  "open",
  "next",
  "budget",
  "schedules",
] as const;

/** Returns what answers one line. It never throws: for the plugin, `error` means that the call is not made. */
export function createLink(env: Env): (line: string) => Promise<object> {
  let session: string | undefined;

  async function answer(line: string): Promise<object> {
    const { op, job, ...request } = parseJsonObject(line) ?? {};
    if (op === "ping") return {};
    if (job === SELF_TEST_TOOL) return op === "call" ? { pass: false, text: SELF_TEST_REASON } : {};
    const name = OPERATIONS.find((known) => known === op);
    if (!name)
      throw new BridgeError(
        "invalid_request",
        "The plugin's request is not understood.",
        "Run `hermes-action install hermes`.",
      );
    // The user's gates as they are now, and never a project's: Hermes may be working in any directory.
    const source = existsSync(userConfigPath(env)) ? { configPath: userConfigPath(env) } : { config: {} };
    // These come once for each tool call, and check their own job, its owner, the pause and a grant's end.
    const recovers = name !== "call" && name !== "result" && name !== "next";
    const client = new Client({ role: "hermes", via: "plugin" }, { cwd: "/", env, recovers, ...source });
    if (name === "open") {
      const opened = await client.call("plugin.open", { ...request, job } as Input<"plugin.open">);
      session = opened.session;
      return { servers: opened.servers };
    }
    const input = name === "next" ? { ...request, session } : { ...request, job: session ?? job };
    const answered = await client.call(`plugin.${name}`, input as Input<`plugin.${typeof name}`>);
    if (name === "call" || (name === "result" && !session)) client.closeSoon();
    return answered;
  }

  return (line) =>
    answer(line).catch((thrown: unknown) => {
      const { message, hint } = toBridgeError(thrown);
      return { error: `${message} ${hint}`.trim() };
    });
}
