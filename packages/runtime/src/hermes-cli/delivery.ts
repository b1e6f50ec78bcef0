import { join } from "node:path";
import { BridgeError, type Delivery, type Env, sha256 } from "@hermes-action/base";
import type { Task } from "../port.js";
import type { Installation } from "./probe.js";
import { traitsOf } from "./traits.js";

// Linux limits each argument, with its final NUL. macOS limits all of them and the environment together, to 1 MiB.
const MAX_ARGUMENT_BYTES = process.platform === "darwin" ? 896 * 1024 : 128 * 1024 - 1;

/** How the prompt gets to Hermes. */
export interface PromptDelivery {
  method: Delivery;
  args: string[];
  stdin?: string;
  env?: Env;
  /** Path to content. */
  files?: Record<string, string>;
  warning?: string;
}

function asPrefill(prompt: string, scratch: string): PromptDelivery {
  const path = join(scratch, "prompt.json");
  // Hermes puts the prefill before a resumed session's history, so "the message before" could be an old request.
  const mark = `[request ${sha256(prompt).slice(0, 12)}]`;
  const query =
    `You are Hermes Agent, called through hermes-action. The message that starts with ${mark} holds the mode, the ` +
    "rules and the current request: follow it. Any other request above is finished; do not repeat it. If no message " +
    "starts that way, do nothing, and say that the request did not arrive.";
  return {
    method: "temp-file",
    args: [`--query=${query}`],
    env: { HERMES_PREFILL_MESSAGES_FILE: path },
    files: { [path]: JSON.stringify([{ role: "user", content: `${mark}\n${prompt}` }]) },
    warning: "The prompt was too large for an argument and went as a prefill file, which --resume does not bring back.",
  };
}

export function planDelivery({ prompt }: Task, installation: Installation, scratch: string): PromptDelivery {
  if (installation.queryFile) return { method: "stdin", args: ["--query-file", "-"], stdin: prompt };
  // As one argument, because Hermes would take a separate one that starts with a dash for a flag.
  const argument = `--query=${prompt}`;
  const bytes = Buffer.byteLength(argument);
  if (bytes <= MAX_ARGUMENT_BYTES) return { method: "argv", args: [argument] };
  if (traitsOf(installation).prefill) return asPrefill(prompt, scratch);
  throw new BridgeError(
    "prompt_too_large",
    `The prompt has ${bytes} bytes, and one argument may have ${MAX_ARGUMENT_BYTES}. Hermes before 0.18 takes no more.`,
    "Upgrade Hermes to 0.18 or later, or pass less context.",
  );
}
