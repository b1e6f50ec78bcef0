import { rmSync } from "node:fs";
import { join } from "node:path";
import { CLI, until } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { failCronJobs, failing, hostWithPhone, inStore, manifest, titlesOf } from "./host.js";

const QUICK = "alerts: {min_free_gb: 0, interval: 0.05}\n";
const cronTitles = (texts) => titlesOf(texts).filter((title) => title.includes("cron"));

test.each(["damaged", "too new", "on a full disk"])(
  "with a store that is %s, each alert goes out once",
  async (how) => {
    const { box, alerts } = await hostWithPhone("", "none");
    manifest(box, QUICK);
    if (how === "damaged") box.write(join(box.state, "store.db"), "no database ".repeat(100));
    else await failing(box);
    if (how === "too new") inStore(box, "PRAGMA user_version = 99");
    failCronJobs(box, "a");
    // No file can grow under this limit.
    const limit = how === "on a full disk" ? "ulimit -f 0; " : "";
    const watch = box.spawn("/bin/sh", ["-c", `${limit}exec "$@"`, "sh", process.execPath, CLI, "watch"]);
    await until(() => cronTitles(alerts()).length > 0);
    await watch.printed("A restart may repeat alerts");
    failCronJobs(box, "b");
    await until(() => cronTitles(alerts()).length >= 3);
    const story = ["PROBLEM cron:news:a:failed", "RESOLVED cron:news:a:failed", "PROBLEM cron:news:b:failed"];
    expect(cronTitles(alerts())).toEqual(story);
    if (how !== "damaged") return;

    rmSync(join(box.state, "store.db"));
    await until(() => alerts().join().includes("RESOLVED pipeline"));
    expect(inStore(box, "SELECT id FROM problems WHERE id LIKE 'cron%'")).toMatchObject([{ id: "cron:news:b:failed" }]);
    expect(cronTitles(alerts())).toEqual(story);
  },
);

test("a weekly improvement that cannot use the store says so", async () => {
  const { box, alerts } = await hostWithPhone("", "none");
  manifest(box, "improvement: {command: [node], skills: [{profile: default, skill: absent}]}");
  box.write(join(box.state, "store.db"), "no database ".repeat(100));
  expect((await box.json(["improve", "--auto"])).error.code).toBe("store_corrupt");
  expect(alerts()).toEqual([expect.stringContaining("No skill was improved")]);
});

test("a channel that is down keeps the latest 200 ends and every open problem", async () => {
  const { box, telegram, alerts } = await hostWithPhone("", "none");
  manifest(box, QUICK);
  telegram.faults.set("*", 502);
  failCronJobs(box, "lasting", ...Array.from({ length: 210 }, (_, index) => `j${index}`));
  await failing(box);
  failCronJobs(box, "lasting");
  await failing(box);
  telegram.faults.clear();
  await failing(box);
  const ends = Array.from({ length: 200 }, (_, index) => `CAME AND WENT cron:news:j${index + 10}:failed`);
  expect(titlesOf(alerts())).toEqual(["PROBLEM cron:news:lasting:failed", ...ends]);
});

test("a channel that is set up later hears of the open problems, and of no past one", async () => {
  const { box, alerts } = await hostWithPhone("", "none");
  manifest(box, "alerts: {min_free_gb: 0, channels: []}");
  failCronJobs(box, "lasting", "past");
  await failing(box);
  failCronJobs(box, "lasting");
  await failing(box);
  manifest(box, QUICK);
  await failing(box);
  expect(titlesOf(alerts())).toEqual(["PROBLEM cron:news:lasting:failed"]);
});

test("the owner is told when the bot can send, but another program gets its taps", async () => {
  const { box, telegram, alerts } = await hostWithPhone("", "none");
  manifest(box, QUICK);
  telegram.faults.set("getUpdates", 409);
  box.start(["watch"]);
  const alert = await until(() => alerts().find((text) => text.includes("PROBLEM telegram")));
  expect(alert).toMatch(/taps and \/stop do not arrive\.\n.*Another program polls/);
  telegram.faults.clear();
  // Or the poll would be held for its whole time.
  telegram.write("/status");
  await until(() => alerts().join().includes("RESOLVED telegram"));
});
