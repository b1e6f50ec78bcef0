import type { Env } from "@hermes-action/base";
import { hermesRoot } from "@hermes-action/runtime/home";
import { readHostState } from "./change/host-state.js";
import { openTools } from "./machine/machine.js";
import { lacksOperator, type TailnetStatus, tailnetStatus } from "./machine/tailscale.js";

export type TailnetHealth = TailnetStatus & { lacksOperator: boolean };

/** Undefined unless `apply` has put our server on the tailnet. */
export async function tailnetHealth(env: Env): Promise<TailnetHealth | undefined> {
  const claims = Object.values(readHostState(hermesRoot(env)).claims);
  if (!claims.some(({ address }) => address.kind === "tailscale")) return undefined;
  const tools = openTools(env);
  const status = await tailnetStatus(tools);
  return { ...status, lacksOperator: "name" in status && (await lacksOperator(tools)) };
}
