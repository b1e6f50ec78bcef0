import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { MockTelegram, sandbox, until } from "../fixtures/dist/vitest.js";
import { Client } from "../packages/core/dist/internal.js";
import { Owners, Store } from "../packages/jobs/dist/index.js";

function onStore(box, use) {
  const db = new DatabaseSync(join(box.state, "store.db"));
  try {
    return use(db);
  } finally {
    db.close();
  }
}

/** The fixtures' paths start with /example, and their clock stands in 2100, so that nothing in them has expired. */
function withStore(name, sql = "") {
  const box = sandbox();
  mkdirSync(box.state, { recursive: true });
  copyFileSync(new URL(`../fixtures/stores/${name}`, import.meta.url), join(box.state, "store.db"));
  onStore(box, (db) => {
    for (const [table, column] of textColumns(db))
      db.exec(
        `UPDATE ${table} SET ${column} = replace(${column}, '/example/', '${box.root}/') WHERE ${column} LIKE '%/example/%'`,
      );
    db.exec(sql);
  });
  return box;
}

const textColumns = (db) =>
  db
    .prepare(
      "SELECT t.name AS t, c.name AS c FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.type = 'TEXT'",
    )
    .all()
    .map(({ t, c }) => [t, c]);

/** Holds what a worker of an older release holds. */
function olderWorker(box) {
  const owner = new Owners(box.state).enter();
  onTestFinished(() => owner.release());
  writeFileSync(join(box.state, "worker.json"), JSON.stringify({ id: owner.id, version: "0.0.0" }));
  const path = join(box.state, "worker.retire");
  return {
    ...owner,
    isAskedToRetire: () => existsSync(path) && JSON.parse(readFileSync(path, "utf8")).id === owner.id,
  };
}

test("migrating format 1 changes no stored value but those that later formats restate", () => {
  const box = withStore("v1.db");
  const dump = (db, table) =>
    db
      .prepare(`SELECT * FROM ${table} ORDER BY rowid`)
      .all()
      .map((row) => ({ ...row }));
  const restated = { jobs: ["approved", "prepares"], approvals: ["kind", "attendant", "callHash"], work: ["json"] };
  const tables = ["jobs", "approvals", "work", "reports", "progress", "keys", "outbox"];
  const before = onStore(box, (db) => tables.map((table) => dump(db, table)));
  for (const [index, table] of tables.entries())
    for (const row of before[index]) for (const column of restated[table] ?? []) delete row[column];
  new Store(box.state).close();
  expect(before.flat().length).toBeGreaterThan(20);
  const after = onStore(box, (db) => tables.map((table) => dump(db, table === "outbox" ? "auditQueue" : table)));
  expect(after).toMatchObject(before);
  expect(onStore(box, (db) => db.prepare("PRAGMA user_version").get().user_version)).toBe(8);
});

/** v3-open.json is what the release of format 3 showed of v3-open.db. */
test("a store of format 3 with every kind of open approval shows what its own release showed", async () => {
  const box = withStore("v3-open.db");
  const store = new Store(box.state);
  onTestFinished(() => store.close());
  const client = new Client({ role: "operator", via: "cli" }, { cwd: box.project, env: box.env, store });
  const text = readFileSync(new URL("../fixtures/stores/v3-open.json", import.meta.url), "utf8");
  const shown = JSON.parse(text.replaceAll("/example/", `${box.root}/`));
  // No run starts for a dangerous command, or for a call that no job could make, so they have no limits to show.
  for (const { preview } of shown.approvals.filter(({ preview }) => /^(terminal|plugin_tool)$/.test(preview.tool)))
    Object.assign(preview, { maxTurns: 0, timeoutSeconds: 0 });

  expect(await client.call("jobs.list", {})).toEqual(shown.jobs);
  // A held call becomes a task that asks for that call, and has expired if no job could make it.
  const [, , unfollowable, call] = shown.approvals;
  Object.assign(unfollowable, { expiresAt: unfollowable.createdAt });
  delete unfollowable.preview;
  Object.assign(call, { kind: "run", scope: "task" });
  for (const approval of shown.approvals)
    expect(await client.call("approvals.get", { id: approval.id })).toMatchObject(approval);
  for (const run of shown.runs) expect(await client.call("pipelines.get", { id: run.id })).toMatchObject(run);
  expect(store.approvals.list({ limit: 9 }).map(({ kind }) => kind)).toEqual([
    "command",
    "skill",
    "calls",
    "task",
    "task",
    "task",
  ]);
});

test("its open work goes on: a press on an old card, a pipeline, a delivery and a queued draft", async () => {
  const box = withStore("v3-open.db");
  const [{ nonce, messageId }] = onStore(box, (db) => db.prepare("SELECT * FROM messages ORDER BY rowid").all());
  const telegram = new MockTelegram();
  const root = await telegram.start();
  onTestFinished(() => telegram.stop());
  box.userConfig(
    `telegram: {token_env: BOT, chat_id: ${telegram.chatId}, approvers: [${telegram.chatId}], api_root: "${root}"}`,
  );
  box.write("../home/.config/hermes-action/secrets.env", `BOT=${telegram.token}\n`, 0o600);
  mkdirSync(join(box.home, "vault"));
  const [asking, , done] = await box.json(["pipeline", "list", "--runs"]);
  const card = {
    message_id: messageId,
    reply_markup: { inline_keyboard: [[{ text: "Approve", callback_data: `approve:${nonce}` }]] },
  };
  telegram.press(card, "Approve");
  await until(() => telegram.answers.includes("Approved."));
  expect((await box.json(["pipeline", "show", asking.id, "--wait"])).answers).toEqual([{ step: "b", text: "After\n" }]);
  await until(() => existsSync(join(box.home, `vault/Hermes/Results/2100-01-01 p ${done.id.slice(0, 8)}.md`)));
  const queued = (await box.json(["jobs", "list"])).at(-6);
  const approvalId = await until(async () => (await box.json(["jobs", "show", queued.id])).approvalId);
  expect((await box.json(["approvals", "show", approvalId])).preview.action).toBe("Queued draft");
});

test("a job that format 3 had queued for a call that no job can make fails, and Hermes is not started", async () => {
  const call = `json('{"tool": "terminal", "canFollowUp": false}')`;
  const box = withStore("v1.db", `UPDATE work SET json = json_set(json, '$.plan.call', ${call})`);
  const [queued] = await box.json(["jobs", "list"]);
  expect(await box.json(["jobs", "result", queued.id, "--wait"])).toMatchObject({ reason: "not_started" });
  expect(box.ledger("chat")).toEqual([]);
});

test("a store of format 1 opens whole, and its waiting work runs", async () => {
  const box = withStore("v1.db");
  const jobs = await box.json(["jobs", "list"]);
  const queued = await box.json(["jobs", "result", jobs[0].id, "--wait"]);
  expect(queued.output.stdout).toContain('A plan for "queued 要求" (after reading notes.md)');
  expect(jobs.slice(1).map(({ status }) => status)).toEqual([
    "interrupted",
    "cancelled",
    "timed_out",
    "failed",
    "succeeded",
    "succeeded",
  ]);
  expect(await box.json(["jobs", "result", jobs[6].id])).toMatchObject({
    sessionId: "session-1",
    output: { stdout: "答え\n" },
  });
  expect(await box.json(["audit", "--id", jobs[6].id])).toMatchObject([{ phase: "completed" }, { phase: "submitted" }]);

  const approvals = await box.json(["approvals", "list"]);
  expect(approvals.map(({ status }) => status)).toEqual(["awaiting_approval", "expired", "rejected", "approved"]);
  expect((await box.approve(approvals[0].id)).stdout).toContain("| The draft");
  expect(box.ledger("effect")).toMatchObject([{ input: "The draft" }]);
});

test("an older worker that only waits is asked to leave, so that the store can be upgraded", async () => {
  const box = withStore("v1.db", "UPDATE jobs SET status = 'interrupted' WHERE status IN ('running', 'queued')");
  const older = olderWorker(box);
  const listing = box.json(["jobs", "list"]);
  await until(older.isAskedToRetire);
  older.release();
  expect(await listing).toHaveLength(7);
});

test("one that runs a job is left alone", async () => {
  const box = withStore("v1.db");
  const older = olderWorker(box);
  expect((await box.json(["jobs", "list"])).error.message).toContain("still running jobs");
  expect(older.isAskedToRetire()).toBe(false);
});

test("a store of format 2 opens whole, and its runs go on", async () => {
  const box = withStore("v2.db");
  mkdirSync(join(box.home, "vault"));
  const listed = await box.json(["pipeline", "list", "--runs"]);
  const [halfway, asking, broken, done] = await Promise.all(
    listed.map(({ id }) => box.json(["pipeline", "show", id, "--wait"])),
  );
  expect(halfway).toMatchObject({ status: "succeeded", steps: [{}, { presetName: "dev" }] });
  expect(box.ledger("chat")).toMatchObject([
    { flags: { model: "dev-model" }, prompt: expect.stringMatching(/入力.*First half\./s) },
  ]);
  expect(broken).toMatchObject({ status: "failed", steps: [{ error: { code: "job_failed" } }, { status: "skipped" }] });
  expect(done.answers).toEqual([{ step: "a", text: "答え\n" }]);
  await until(() => existsSync(join(box.home, `vault/Hermes/Results/2100-01-01 done ${done.id.slice(0, 8)}.md`)));

  await box.approve(asking.steps[0].approvalId);
  expect((await box.json(["pipeline", "show", asking.id, "--wait"])).answers).toEqual([{ step: "b", text: "After\n" }]);
  expect(existsSync(join(box.project, "checked"))).toBe(true);
});

/** v5.json is what the release of format 5 showed of v5.db. */
test("a store of format 5 shows what its own release showed, and its actions are made and can be granted", async () => {
  const box = withStore("v5.db");
  const office = box.addMcpServer("office");
  const client = new Client({ role: "operator", via: "cli" }, { cwd: box.project, env: box.env });
  onTestFinished(() => client.close());
  const shown = JSON.parse(readFileSync(new URL("../fixtures/stores/v5.json", import.meta.url), "utf8"));
  expect(await client.call("jobs.list", {})).toEqual(shown.jobs);
  for (const approval of shown.approvals)
    expect(await client.call("approvals.get", { id: approval.id })).toMatchObject(approval);
  const [, { id, actions }] = shown.approvals;
  await expect(client.call("grants.add", { from: actions[0].id })).rejects.toThrow("schema was not recorded");
  await client.call("jobs.wait", { id: (await client.call("approvals.approve", { id })).job.id });
  expect(office.ledger().map(({ args }) => args.to)).toEqual(["eve", "di"]);
  expect((await client.call("grants.add", { from: actions[0].id })).fixed).toEqual({ to: "eve", subject: "件名" });
});

/** v6.json is what the release of format 6 showed of v6.db, which has rows of every kind. So it is with 7. */
function openFormat(format, sql?) {
  const box = withStore(`v${format}.db`, sql);
  const store = new Store(box.state, () => Date.parse("2100-01-01T00:00:00Z"));
  onTestFinished(() => store.close());
  return { box, store, grant: store.grants.activeFor("default")[0] };
}

test.each([6, 7])("a store of format %i shows what its own release showed", async (format) => {
  const { box, store } = openFormat(format);
  const client = new Client({ role: "operator", via: "cli" }, { cwd: box.project, env: box.env, store });
  const text = readFileSync(new URL(`../fixtures/stores/v${format}.json`, import.meta.url), "utf8");
  const earlier = JSON.parse(text.replaceAll("/example/", `${box.root}/`));
  // A grant's sentence is not stored, and depends on the reader's zone. Its terms are compared.
  for (const grant of earlier["grants.list"]) delete grant.summary;
  for (const [method, shown] of Object.entries(earlier))
    expect(await client.call(method, {}), method).toMatchObject(shown);
  const { bot, notes, problems, improvements, budgetRaises, serviceReports, controls } = store;
  for (const table of [bot, notes, problems, improvements, budgetRaises, serviceReports, controls])
    expect(table.all()).not.toEqual([]);
  expect(await store.activity.actions({ search: "ann", limit: 9 })).toHaveLength(2);
  expect(store.notifications.open("telegram").map(({ topic }) => topic)).toEqual(
    expect.arrayContaining(["approval", "alert", "buttons"]),
  );
  const [expired] = store.approvals.list({ status: "expired", limit: 1 });
  expect(store.askAgain.expired(expired).status).toBe("awaiting_approval");
  store.assertIntact();
});

test("an action that format 7 left started, without its caller, is given up after an hour", () => {
  const { store } = openFormat(7, "UPDATE actions SET startedAt = startedAt - 3600000 WHERE status = 'started'");
  const [{ id }] = store.actions.startedOutsideJobs();
  store.actions.sweep();
  expect(store.actions.find(id)).toMatchObject({ status: "unknown", code: "no_result" });
});

test("a task that names a waiting approval gets its own back, so that the waiting one can be approved", () => {
  const waiting = "SELECT id FROM approvals WHERE status = 'awaiting_approval' AND kind = 'calls'";
  // The fixture has no approved task, so a commit stands for one.
  const one = "SELECT id FROM jobs WHERE kind = 'commit' LIMIT 1";
  const { store } = openFormat(6, `UPDATE jobs SET kind = 'task', approvalId = (${waiting}) WHERE id = (${one})`);
  const [task] = store.jobs.select("kind = 'task'");
  expect(store.approvals.find(task.approvalId)).toMatchObject({ status: "approved", jobId: task.id });
});

test("its grant has exactly the room that it had: of 50, 30.26 are spent and 4 are kept for an open turn", () => {
  const { store, grant } = openFormat(6, "UPDATE grants SET terms = json_remove(terms, '$.perDay')");
  expect(["15.74", "15.75"].map((amount) => store.grants.hasRoom(grant, { amount }))).toEqual([true, false]);
  store.batches.closeSession("cron_abc_1");
  const [{ id }] = store.actions.search({ status: "approved", limit: 1 });
  expect([store.grants.use(grant.id, id), store.grants.use(grant.id, id)]).toEqual([true, false]);
  expect(store.grants.usage(grant)).toEqual({ uses: 4, lastDay: 4, total: { amount: "34.26" } });
});

test("a damaged use does not stop that upgrade, and its grant allows nothing", () => {
  const { store, grant } = openFormat(6, "UPDATE grantUses SET amounts = '{' WHERE amounts LIKE '%19.99%'");
  expect(() => store.grants.hasRoom(grant, { amount: "1" })).toThrow("is damaged");
});

test("the released migrations still make the schema that users have", () => {
  const fresh = sandbox("none");
  const upgraded = withStore("v2.db");
  const schemaOf = (box) => {
    new Store(box.state).close();
    return onStore(box, (db) => db.prepare("SELECT name, sql FROM sqlite_schema ORDER BY name").all());
  };
  expect(schemaOf(fresh)).toEqual(schemaOf(upgraded));
});
