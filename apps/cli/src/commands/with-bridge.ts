import { type FrontendBridge, openBridge } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";
import { inFlagTerms } from "../arguments/request.js";

export async function withBridge<T>(args: Arguments, work: (bridge: FrontendBridge) => Promise<T>): Promise<T> {
  const bridge = await openBridge({ configPath: args.text("config") }, { transport: "cli" });
  return work(bridge).catch(inFlagTerms).finally(bridge.close);
}
