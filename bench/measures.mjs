import { answer } from "./measures/answer.mjs";
import { audit } from "./measures/audit.mjs";
import { calls, rehearsal } from "./measures/calls.mjs";
import { commit } from "./measures/commit.mjs";
import { webConsole } from "./measures/console.mjs";
import { floor } from "./measures/floor.mjs";
import { gate } from "./measures/gate.mjs";
import { idle } from "./measures/idle.mjs";
import { overhead } from "./measures/overhead.mjs";
import { queue } from "./measures/queue.mjs";
import { receipts } from "./measures/receipts.mjs";
import { dryRun, mcp, run } from "./measures/start-up.mjs";
import { store } from "./measures/store.mjs";
import { warm } from "./measures/warm.mjs";

/** By the names that --only takes. Each returns its rows, and throws if a program did not do what was asked of it. */
export const MEASURES = {
  "dry-run": dryRun,
  run,
  mcp,
  floor,
  gate,
  calls,
  rehearsal,
  overhead,
  warm,
  commit,
  store,
  receipts,
  console: webConsole,
  queue,
  answer,
  audit,
  idle,
};
