import type { Env } from "@hermes-action/base";
import { loadUserConfig } from "@hermes-action/config";
import { findMethod } from "./methods.js";
import { recoverStore } from "./with-store.js";

/** Does ahead of time what a process's first tool call would wait for. It makes no store, and never throws. */
export async function prepareToJudge(env: Env): Promise<void> {
  try {
    await Promise.all([findMethod("gate.intercept"), import("@hermes-action/engine/intercept"), import("./store.js")]);
    loadUserConfig(env);
    await recoverStore(env);
  } catch {
    // That call meets the same fault, and reports it.
  }
}
