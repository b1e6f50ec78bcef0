import type { Bridge } from "@hermes-action/core";
import { openBridge } from "@hermes-action/core/internal";
import type { Arguments } from "../arguments/parse.js";

export async function withBridge<T>(args: Arguments, work: (bridge: Bridge) => Promise<T>): Promise<T> {
  const bridge = await openBridge({ configPath: args.text("config") }, { transport: "cli" });
  try {
    return await work(bridge);
  } finally {
    await bridge.close();
  }
}
