// In this process and on an open store: starting one for each call would hide any difference.
import { ok, strictEqual, throws } from "node:assert";
import { Client } from "../../packages/core/dist/internal.js";
import { rememberRecipients } from "../../packages/engine/dist/calls/recipients.js";
import { grantFor, useGrant } from "../../packages/engine/dist/grants/cover.js";
import { warningsOn } from "../../packages/engine/dist/views/warnings.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { interleave, wallTime } from "../pairs.mjs";
import { count, growthRow } from "../report.mjs";
import { openScene } from "../scene.mjs";
import { OF_TODAY, USUAL, writeLedger } from "../stand-ins/ledger.mjs";

const DAY = 86_400_000;
const UNDO = new Error("Undone, so that the disk is not timed and each check meets the same store.");

function openLedger(total, now) {
  const box = openScene({ config: "timezone: UTC\n" });
  const origin = {
    principal: "local:owner",
    transport: "cli",
    channel: "local",
    requestId: "new",
    auditPath: "log",
    retentionMs: DAY,
  };
  const tool = {
    origin,
    profile: "default",
    name: "mcp__office__create_payment",
    server: "office",
    tool: "create_payment",
  };
  const definition = { home: box.hermesHome };
  const terms = { args: USUAL.args, any: ["to"], max: { amount: "5" }, total: { amount: "9000000" }, perDay: 100 };
  const empty = new Store(box.state);
  const grant = empty.grants.add({ ...tool, definition, terms, fromActionId: "first", expiresAt: now + DAY });
  empty.close();
  writeLedger(box, { total, now, grant });

  const store = new Store(box.state);
  const client = new Client({ role: "operator", via: "cli" }, { cwd: box.project, env: box.env, store });
  const call = {
    ...tool,
    ...USUAL,
    definition,
    timing: "standalone",
    status: "approved",
    jobId: "new",
    sessionId: "new",
  };
  const action = store.actions.add({ ...call, grantId: grant.id });
  const checkAndUse = () => {
    const { grantId, amounts } = grantFor(store, call, undefined, ["local"]);
    store.grants.reserve(grantId, action.id, amounts);
    ok(useGrant(store, action, undefined));
    throw UNDO;
  };
  const date = new Date(now).toISOString().slice(0, 10);
  const steps = {
    "A grant's check": () =>
      throws(
        () => store.atomically(checkAndUse),
        (error) => error === UNDO,
      ),
    "The repeat notice": () => {
      const { repeat, firstTime } = warningsOn(store, action, { language: "en", timeZone: "UTC" });
      ok(repeat && !firstTime);
    },
    "`today`": async () => strictEqual((await client.call("today", { date })).actions.length, OF_TODAY),
    "The look for what is due": () => store.sweep(),
  };
  store.atomically(() => rememberRecipients(store, { ...action, status: "done" }));
  return { store, steps };
}

export async function receipts({ size }) {
  const [few, many] = size.receipts;
  const [small, large] = [few, many].map((total) => openLedger(total, Date.now()));
  const rows = [];
  for (const name of Object.keys(small.steps)) {
    const samples = await interleave(size.calls, {
      small: () => wallTime(small.steps[name]),
      large: () => wallTime(large.steps[name]),
    });
    rows.push(growthRow(`${name}, ${count(many)} receipts against ${count(few)}`, samples));
  }
  ok(large.store.actions.count("done") > many * 0.9, "Retention has removed part of the history.");
  for (const { store } of [small, large]) store.close();
  return rows;
}
