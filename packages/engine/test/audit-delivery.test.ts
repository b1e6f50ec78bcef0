// The store does not wait for the disk when it notes that events have reached the log.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { appendEvents, readEvents, verifyLog } from "@hermes-action/audit";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { Store } from "@hermes-action/jobs";
import { expect, test } from "vitest";
import { flushAudit } from "../src/context/audit.js";

function withQueuedEvent() {
  const { root, state } = sandbox("none");
  const log = join(root, "audit.jsonl");
  const using = (use) => {
    const store = new Store(state);
    try {
      return use(store);
    } finally {
      store.close();
    }
  };
  const origin = { principal: "me", transport: "cli", requestId: "r", auditPath: log };
  const queue = (phase) => using((store) => store.atomically(() => store.audit.add({ origin }, { phase })));
  queue("paused");
  return { root, state, log, using, queue };
}

function killedAfterAppending({ log, using }) {
  const append = (events) => {
    appendEvents(log, events);
    throw new Error("killed");
  };
  expect(() => using((store) => store.audit.deliver(log, append))).toThrow("killed");
}

function powerCutAfterDelivery({ root, state, log, using }) {
  cpSync(state, join(root, "on-disk"), { recursive: true });
  using((store) => flushAudit(store, log));
  rmSync(state, { recursive: true });
  cpSync(join(root, "on-disk"), state, { recursive: true });
}

test.each([killedAfterAppending, powerCutAfterDelivery].map((crash) => [crash.name, crash]))(
  "%s: the event is appended again, is read once, and breaks no chain",
  async (_, crash) => {
    const scene = withQueuedEvent();
    const { log, using, queue } = scene;
    crash(scene);
    queue("resumed");
    expect(using((store) => [flushAudit(store, log), store.audit.paths()])).toEqual([undefined, []]);
    expect(verifyLog(log)).toMatchObject({ ok: true, chainedLines: 3 });
    expect((await readEvents(log)).events.map(({ phase }) => phase)).toEqual(["resumed", "paused"]);
  },
);
