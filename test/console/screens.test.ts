import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { script, until } from "../../fixtures/dist/vitest.js";
import { ERRANDS, openCompany } from "../../scripts/demo-console/company.mjs";
import { addEndedRun } from "../pipelines/ended-run.js";
import { button, link, sharedConsole, shows } from "./set-up.js";

// It is about noon there, so that no day or month ends during a test.
const hoursWest = new Date().getUTCHours() - 12;
const ZONE = `timezone: Etc/GMT${hoursWest < 0 ? "" : "+"}${hoursWest}\n`;
const fileOf = (name) => join(host.box.home, ".config/hermes-action", name);
const host = sharedConsole(async (box) => {
  const company = await openCompany(box);
  for (const name of ["config.yaml", "host.yaml"]) appendFileSync(fileOf(name), ZONE);
  return company;
});

/** Until the test ends. */
function change(path, edit) {
  const before = readFileSync(path, "utf8");
  host.box.write(path, edit(before));
  onTestFinished(() => void host.box.write(path, before));
  host.store.changes.announce();
}

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

async function faultsOf(page) {
  await page.locator("h1").waitFor();
  await page.waitForFunction(() => !document.querySelector(".loading"));
  await page.evaluate(`window.axe || (() => {${AXE}})(); 0`);
  const { violations } = await page.evaluate(() => axe.run({ resultTypes: ["violations"], preload: false }));
  const overflows = await page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  return [
    ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 200)}`),
    ...(overflows ? ["too wide"] : []),
  ];
}

test("a week is searched and filtered, and an unknown receipt gets a note", async () => {
  const { page, call } = host;
  const listed = (titles) =>
    expect.poll(() => page.locator(".row-title").allTextContents(), { timeout: 45_000 }).toEqual(titles);
  await link(page, "Activity 1").click();
  await page.getByLabel("Search").fill("請求");
  await listed(["Mail to keiri@example.jp: 請求書送付のご連絡"]);
  await page.getByLabel("Search").fill("");
  await page.getByLabel("Show").selectOption("trouble");
  await listed(["Pay Example Translations USD 450", "Mail to procurment@example.org: The signed order form"]);
  await page.getByLabel("Profile").selectOption("finance");
  await listed(["Pay Example Translations USD 450"]);

  await link(page, "Check in bank whether it happened").click();
  await page.getByLabel("It did not happen").check();
  await page.getByLabel("Note").fill("Not on the statement");
  await button(page, "Save the note").click();
  await shows(page, "Noted by Phone");
  await page.locator(".count.activity").waitFor({ state: "detached" });
  expect(await call("actions.list", { status: "unknown" })).toHaveLength(1);
});

test("the costs add up, a spent budget is raised, and a month that is no longer kept says so", async () => {
  const { page, call, show } = host;
  const budget = "{monthly_usd: 10, fixed: [{name: Mail, amount: 12, currency: USD}]}";
  change(fileOf("host.yaml"), (text) => text.replace("{monthly_usd: 80}", budget));
  await link(page, "budget is spent").click();
  await shows(page, "and $12.00 on other things");
  const { spentUsd } = await call("budget.show");
  expect(await page.locator(".amount").textContent()).toBe(`$${spentUsd.toFixed(2)}`);
  const days = await page.locator('table[aria-label="Model cost by day"] td').allTextContents();
  expect(days.reduce((sum, text) => sum + Number(text.slice(1)), 0)).toBeCloseTo(spentUsd - 12);
  expect(spentUsd).toBeGreaterThan(12);

  await page.getByLabel("New limit").fill("1,200");
  await shows(page, "Write plain digits");
  await page.getByLabel("New limit").fill("１２０");
  await button(page, "Raise").click();
  await shows(page, "of $120.00");
  expect(await page.locator(".banner").count()).toBe(0);

  await show("/costs?month=2020-01");
  await shows(page, "are no longer kept");
  expect(await page.locator(".tiles dd").allTextContents()).toEqual(["–", "–", "–"]);
});

test("the watchdog's absence comes with a command that would work", async () => {
  const { page, show } = host;
  await show("/health");
  await shows(page, "Start one with: hermes-action watch");
  change(fileOf("host.yaml"), String);
  rmSync(fileOf("host.yaml"));
  host.store.changes.announce();
  await shows(page, "go unnoticed. To change that, set up a managed host with: hermes-action host setup");
});

test("with broken configs, the page says so, shows the watchdog's problems and pauses a schedule", async () => {
  const { page, call, show, store, box } = host;
  for (const path of [fileOf("config.yaml"), fileOf("host.yaml"), join(box.profileHome("sales"), "config.yaml")])
    change(path, () => "a: [");
  await show("/health");
  await page.getByText("The host's config has a fault.").click();
  await shows(page, fileOf("config.yaml"));
  const words = { en: "The disk is full. Free some space.", ja: "ディスクがいっぱいです。" };
  store.problems.put({ id: "disk", probe: "disk", detail: words.en, words, since: Date.now(), confirmed: true });
  await shows(page, words.en);
  await link(page, "Health 1").waitFor();

  await button(page, "Pause Morning digest").click();
  await button(page, "Resume Morning digest").waitFor();
  expect((await call("schedules.list")).schedules.map(({ paused }) => paused)).toEqual([true, false]);
  expect(await page.getByRole("alert").count()).toBe(0);
  await show("/costs");
  await shows(page, "Taps a day");
});

test("a wait ends at each step of a commit and at a new problem, which nothing announces", async () => {
  const { callAs, store } = host;
  const device = callAs({ id: "device:Phone", role: "approver", via: "console" });
  const cursor = async () => (await device("console.wait")).cursor;
  const [{ note: _, ...like }] = await store.activity.actions({ show: "done", limit: 1 });
  const steps = [
    () => store.actions.add({ ...like, approvalId: undefined, jobId: undefined }),
    () => store.problems.put({ id: "x", probe: "x", detail: "x", since: Date.now(), confirmed: true }),
  ];
  for (const step of steps) {
    const before = await cursor();
    store.atomically(step, { announce: false });
    expect(await cursor()).not.toBe(before);
  }
});

test("a request is followed and cancelled", async () => {
  const { page, box, call, show } = host;
  await show("/ask");
  await page.getByLabel("What should Hermes do?").fill(script({ waitFor: "never" }));
  await page.getByLabel("Draft").check();
  await button(page, "Send").click();
  await box.entry("chat");
  await shows(page, "Running");
  await button(page, "Cancel the job").click();
  await shows(page, "Cancelled");
  expect(await call("jobs.list", { limit: 1 })).toMatchObject([{ status: "cancelled", effectiveMode: "draft" }]);
});

test("a run's page and its job's say that the answer was cut", async () => {
  const { runId, jobId } = addEndedRun(host.store, true);
  for (const path of [`/runs/${runId}`, `/jobs/${jobId}`]) {
    await host.show(path);
    await shows(host.page, "its end is lost");
    await host.show("/grants");
    await host.page.getByText("its end is lost").waitFor({ state: "detached" });
  }
});

test("a pipeline is started and drawn, and every screen passes axe and fits, on a desk and on a phone", async () => {
  const { page, call, hand } = host;
  const pipeline = "  p: {steps: [{name: a, prompt: Go.}, {name: b, prompt: Go., needs: [a]}]}";
  change(fileOf("config.yaml"), (text) => text.replace("pipelines:", `pipelines:\n${pipeline}`));
  const show = async (path) => {
    await host.show("/nowhere");
    await page.locator("main > h1").waitFor();
    await host.show(path);
    await page.locator("main > h1").waitFor({ state: "detached" });
  };
  const { job } = await hand(ERRANDS[2]);
  await show("/ask");
  await page.locator("summary", { hasText: "a, b" }).click();
  await button(page, "Start p").click();
  await shows(page, "The answer of b");
  await until(async () => (await page.locator(".node").allTextContents()).join() === "aDone,bDoneafter a");

  const { approvalId, receipts } = (await call("jobs.wait", { id: job.id })).job;
  await call("grants.add", { from: receipts[0].id, perDay: 3 });
  await call("pause", { reason: "Looking into it" });
  await shows(page, "Looking into it");
  const [unknown] = await call("actions.list", { status: "unknown" });
  const paths = [
    ...[`/approvals/${approvalId}`, "/activity", `/actions/${unknown.id}`, `/jobs/${job.id}`],
    ...[page.url().split("/console")[1], "/ask", "/grants", "/costs", "/health"],
  ];
  for (const path of paths) expect(await show(path).then(() => faultsOf(page)), path).toEqual([]);

  await page.getByLabel("Language").selectOption("ja");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 740 });
  for (const path of ["/", "/activity/jobs", ...paths.toReversed()])
    expect(await show(path).then(() => faultsOf(page)), path).toEqual([]);
  await shows(page, "初めての相手：accounts@example.org");
  await button(page, "今後も許可…").first().click();
  await shows(page, "確認なしで使えます");
  expect(await faultsOf(page)).toEqual([]);
  await page.keyboard.press("Escape");
  await button(page, "修正").first().click();
  expect(await faultsOf(page)).toEqual([]);
});
