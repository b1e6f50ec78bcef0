import { setMaxListeners } from "node:events";
import { BridgeError, toBridgeError } from "@hermes-action/base";
import { type BridgeOptions, type Caller, openScope, type Scope } from "./scope.js";

type Operations = typeof import("./operations.js");

export const operations = (): Promise<Operations> => import("./operations.js");

/** The life of one bridge: its scope, and the calls that are under way. */
export interface Session {
  scope: Scope;
  /** Whatever the operation throws comes out as a BridgeError. */
  call<T>(operation: () => T | Promise<T>): Promise<T>;
  /** Turns an operation that needs the store into a method. */
  stored<Args extends unknown[], T>(
    pick: (all: Operations) => (scope: Scope, ...args: Args) => Promise<T>,
  ): (...args: Args) => Promise<T>;
  close(): Promise<void>;
}

export function openSession(options: BridgeOptions, caller: Caller): Session {
  const closer = new AbortController();
  setMaxListeners(0, closer.signal);
  const scope = openScope(options, caller, closer.signal);
  const pending = new Set<Promise<unknown>>();

  const call: Session["call"] = async (operation) => {
    if (closer.signal.aborted) throw new BridgeError("invalid_request", "This bridge is closed.", "Create a new one.");
    const result = (async () => operation())();
    pending.add(result);
    try {
      return await result;
    } catch (error) {
      throw toBridgeError(error);
    } finally {
      pending.delete(result);
    }
  };

  return {
    scope,
    call,
    stored:
      (pick) =>
      (...args) =>
        call(async () => pick(await operations())(scope, ...args)),
    async close() {
      closer.abort();
      await Promise.allSettled(pending);
    },
  };
}
