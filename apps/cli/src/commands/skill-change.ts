import { BridgeError } from "@hermes-action/base";
import { type Improvement, settleImprovement } from "@hermes-action/operations";
import type { Arguments } from "../arguments/parse.js";
import { printReport } from "../terminal/output.js";
import { hostSource } from "./host-source.js";

export function reportImprovement({ summary, ...improvement }: Improvement, args: Arguments): number {
  printReport(args, improvement, `${summary}\n`);
  return improvement.ok ? 0 : 1;
}

/** After a yes at a terminal. */
export async function applySkillChange(id: string, args: Arguments): Promise<number> {
  const improvement = await settleImprovement(hostSource(args), id);
  if (improvement) return reportImprovement(improvement, args);
  const message = "The change is approved, but the record of its run is gone, so the skill was left as it is.";
  throw new BridgeError("state_unavailable", message, "Run improve again.");
}
