// The link skips the store's upkeep for each tool call, so each call must notice these things by itself.
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sandbox } from "../fixtures/dist/vitest.js";
import { sha256 } from "../packages/base/dist/index.js";
import { createLink } from "../packages/core/dist/link.js";
import { Store } from "../packages/jobs/dist/index.js";
import { actor, job, task } from "../packages/jobs/test/specs.js";

const HOUR = 3_600_000;

/** This process owns the job, and a link to it has been through its start. */
async function running(start, greeting) {
  const box = sandbox("none");
  const store = new Store(box.state);
  const owner = store.owners.enter();
  onTestFinished(() => [owner.release(), store.close()]);
  const origin = { ...actor, requestId: "r", auditPath: join(box.state, "audit.jsonl"), retentionMs: HOUR };
  const { id, approvalId } = store.atomically(() => start(store, origin, owner.id));
  store.jobs.note(id, { profile: "default", proof: sha256("secret"), scope: { options: job("execute").run } });
  const link = createLink(box.env);
  const ask = (request) => link(JSON.stringify({ job: "secret", ...request }));
  expect(await ask({ ...greeting, approvalId })).not.toHaveProperty("error");
  return { box, store, owner, id, ask };
}

const execute = (store, origin, owner) => store.jobs.start(origin, job("execute"), owner);

function grantedCommit(store, origin, owner) {
  const tool = { origin, profile: "default", name: "pay", tool: "pay", definition: { home: "/" } };
  const terms = { args: "{}", any: [], max: {}, total: {} };
  const { id: grantId } = store.grants.add({ ...tool, fromActionId: "a", terms, expiresAt: Date.now() + HOUR });
  const action = store.actions.add({
    ...tool,
    grantId,
    hash: "h",
    timing: "standalone",
    args: "{}",
    status: "proposed",
  });
  store.grants.reserve(grantId, action.id, {});
  const { subject, ...content } = task(HOUR);
  const batch = { ...content, origin, subject: { kind: "calls", options: subject.run } };
  const { job: queued } = store.approvals.approve(store.batches.propose(batch, [action], true).id, actor);
  return store.jobs.take(queued, owner).job;
}

const NOTHING = ["nothing", () => {}, 1];
const STOPS = [
  ["its owner's death", ({ owner }) => owner.release(), 0],
  ["Hermes' ESTOP", ({ box }) => box.write(join(box.hermesHome, "ESTOP"), ""), 0],
  ["a cancel that the store had no room for", ({ store, id }) => store.cancels.leave([id], actor), 0],
];
const expireGrant = ({ store }) => store.grants.update(store.grants.activeFor("default")[0].id, { expiresAt: 1 });

test.each([NOTHING, ...STOPS])("a run's call, after %s", async (_, happen, passes) => {
  const scene = await running(execute, { op: "hello", version: 1, tools: [] });
  happen(scene);
  const { pass } = await scene.ask({ op: "call", name: "terminal", argsJson: '{"command": "touch x"}' });
  expect(pass).toBe(passes === 1);
});

test.each([NOTHING, ...STOPS, ["its grant's end", expireGrant, 0]])("a commit, after %s", async (_, happen, starts) => {
  const scene = await running(grantedCommit, { op: "open" });
  happen(scene);
  const { action } = await scene.ask({ op: "next" });
  const started = scene.store.actions.ofJob(scene.id).filter(({ startedAt }) => startedAt);
  expect([Boolean(action), started.length]).toEqual([starts === 1, starts]);
});
