import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@hermes-action/base";
import { until } from "@hermes-action/fixtures/vitest";
import { Owners, tryLock } from "@hermes-action/jobs";
import { expect, onTestFinished, test } from "vitest";
import { failCronJobs, failing, hostWithPhone, inStore, manifest, put, titlesOf } from "./host.js";

const FIXTURE = new URL("../../../fixtures/stores/host-v3/", import.meta.url);
const read = (...path) => readFileSync(join(...path), "utf8");

/**
 * A host as the release with store format 3 left it. Its paths start with /example, and its clock stands in 2100.
 * The notes and the cron jobs are named after their states.
 */
async function olderHost() {
  const { box, alerts } = await hostWithPhone("vault: {path: ~/vault}");
  manifest(box, "inbox: {settle: 0}\nalerts: {min_free_gb: 0}");
  const vault = join(box.home, "vault");
  cpSync(new URL("vault", FIXTURE), vault, { recursive: true });
  cpSync(new URL("state", FIXTURE), box.state, { recursive: true });
  const relocate = (text) => text.replaceAll("/example/", `${box.root}/`);
  const replace = (table, column, from, to) =>
    inStore(box, `UPDATE ${table} SET ${column} = replace(${column}, '${from}', '${to}')`);
  replace("work", "json", "/example/", `${box.root}/`);
  for (const table of ["jobs", "approvals"]) replace(table, "origin", "/example/", `${box.root}/`);

  const directory = join(box.state, "improvements");
  const runs = readdirSync(directory)
    .filter((name) => name.endsWith(".json"))
    .map((name) => JSON.parse(read(box.write(join(directory, name), relocate(read(directory, name))))));
  const waiting = runs.find(({ status }) => status === "awaiting_approval");
  // An approval's fingerprint covers the skill's path.
  const { path, before, after } = waiting.change;
  const fingerprint = (at) => sha256(JSON.stringify(["skill", "weekly", "news", at, before, after]));
  replace("approvals", "summary", fingerprint(path.replace(box.root, "/example")), fingerprint(path));
  const skill = "---\nname: weekly\ndescription: The morning digest.\n---\n\nWrite the digest.\n";
  put(box, "news", "skills/weekly/SKILL.md", skill);
  failCronJobs(box, "told", "untold");
  return { box, alerts, vault, waiting };
}

const UNTOLD = [
  "RESOLVED cron:news:ended:failed",
  "PROBLEM cron:news:untold:failed",
  "CAME AND WENT cron:news:brief:failed",
];

test("after the upgrade no note runs again, open ones go on, and only untold alerts are sent", async () => {
  const { box, alerts, vault } = await olderHost();
  const names = ["inbox.json", "watch.json"];
  const before = names.map((name) => read(box.state, name));
  expect(await failing(box)).toEqual(["cron:news:told:failed", "cron:news:untold:failed"]);
  expect(names.map((name) => read(box.state, `${name}.imported`))).toEqual(before);
  expect(readdirSync(join(box.state, "improvements")).filter((name) => name.endsWith(".json.imported"))).toHaveLength(
    3,
  );
  expect(await box.json(["jobs", "list"])).toHaveLength(2);

  box.write(join(vault, "Late.md"), "late");
  const outbox = join(vault, "Hermes/Outbox");
  await box.approve(/approvals approve (\w+)/.exec(read(outbox, "open (answer).md"))[1]);
  await failing(box);
  await until(() => inStore(box, "SELECT 1 FROM jobs WHERE status = 'succeeded'").length === 4);
  await failing(box);
  for (const name of ["open", "waiting"]) expect(read(outbox, `${name} (answer).md`)).toContain("status: succeeded");
  expect(readdirSync(outbox)).toHaveLength(4);
  expect(box.ledger("chat")).toHaveLength(2);
  expect(titlesOf(alerts())).toEqual(UNTOLD);
  expect(alerts()).toEqual([expect.stringContaining('no skill "absent"'), expect.stringContaining("RESOLVED")]);
});

test("a change to a skill that was waiting can be approved, and earlier runs still count", async () => {
  const { box, waiting } = await olderHost();
  expect((await box.approve(waiting.id)).code).toBe(0);
  expect(read(waiting.change.path)).toContain("with sources");
  expect(inStore(box, "SELECT json ->> 'status' AS status FROM improvements ORDER BY 1")).toMatchObject([
    { status: "applied" },
    { status: "applied" },
    { status: "failed" },
  ]);
});

test("an older watch that still runs keeps its files, and cannot take notes once they are imported", async () => {
  const { box, alerts } = await olderHost();
  const before = read(box.state, "inbox.json");
  const older = tryLock(join(box.state, "watch.lock"));
  onTestFinished(() => older.release());
  await failing(box);
  expect(read(box.state, "inbox.json")).toBe(before);
  expect(readdirSync(box.state)).toContain("watch.json");
  expect(alerts()).toEqual([]);
  older.release();
  await failing(box);
  expect(JSON.parse(read(box.state, "inbox.json")).version).toBe(2);
  expect(titlesOf(alerts())).toEqual(UNTOLD);
});

test("an import that was cut short adds nothing twice, and a newer inbox.json is left as it is", async () => {
  const { box } = await olderHost();
  const path = join(box.state, "inbox.json");
  await failing(box);
  renameSync(`${path}.imported`, path);
  expect(await failing(box)).not.toContain("inbox:unreadable");
  expect(inStore(box, "SELECT 1 FROM notes")).toHaveLength(4);
  box.write(path, '{"version": 3}');
  expect(await failing(box)).toContain("inbox:unreadable");
  expect(read(path)).toBe('{"version": 3}');
  expect(box.ledger("chat")).toEqual([]);
});

test.each(["deleted", "set back", "damaged in a note's row"])(
  "no note runs again with a store that is %s",
  async (how) => {
    const { box, vault } = await olderHost();
    await failing(box);
    for (const pid of box.workers()) process.kill(pid);
    await until(() => box.workers().length === 0);
    const store = join(box.state, "store.db");
    if (how.startsWith("damaged")) inStore(box, "UPDATE notes SET json = '{}' WHERE seq = 1");
    else for (const suffix of ["", "-wal", "-shm"]) rmSync(store + suffix, { force: true });
    if (how === "set back") cpSync(new URL("state/store.db", FIXTURE), store);
    expect(await failing(box)).toContain("inbox:unreadable");
    expect(inStore(box, "SELECT 1 FROM jobs")).toHaveLength(how === "deleted" ? 0 : 2);
    if (how !== "deleted") return;

    for (const name of readdirSync(join(vault, "Hermes/Inbox"))) rmSync(join(vault, "Hermes/Inbox", name));
    rmSync(join(box.state, "inbox.json"));
    box.write(join(vault, "Hermes/Inbox/new.md"), "Start again.");
    await failing(box);
    expect((await box.entry("chat")).prompt).toContain("Start again.");
  },
);

test("while an older job keeps the store from its upgrade, untold alerts go out and told ones do not", async () => {
  const { box, alerts } = await olderHost();
  inStore(box, "UPDATE jobs SET status = 'running' WHERE seq = 1");
  const owner = new Owners(box.state).enter();
  onTestFinished(() => owner.release());
  await failing(box);
  expect(titlesOf(alerts()).filter((title) => title.includes("cron"))).toEqual(UNTOLD);
  expect(alerts().join()).toContain("must be upgraded");
  expect(existsSync(join(box.state, "watch.json"))).toBe(true);
  expect(box.ledger("chat")).toEqual([]);
});
