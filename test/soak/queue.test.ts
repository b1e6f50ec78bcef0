/** @module-tag slow */
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Sandbox } from "../../fixtures/dist/index.js";
import { type Campaign, runCampaign } from "../../fixtures/dist/soak/queue/campaign.js";
import { CONTENT } from "../../fixtures/dist/soak/queue/errand.js";
import { gather } from "../../fixtures/dist/soak/queue/evidence.js";
import { judge } from "../../fixtures/dist/soak/queue/invariants.js";
import { report } from "../../fixtures/dist/soak/queue/report.js";
import { probeOptions, vitalsOf } from "../../fixtures/dist/soak/queue/vitals.js";
import { Store } from "../../packages/jobs/dist/index.js";

const SIZE = { seed: 1, jobs: 30, kills: 9 };
const LEAKY = `const kept = [];
process.stdin.on("data", () => {
  for (let n = 0; n < 8; n++) kept.push(fs.openSync("/dev/null"), new Array(100_000).fill(0.5));
  console.log("leaked");
});
console.log("ready");`;

let box: Sandbox;
let campaign: Campaign;
beforeAll(async () => {
  box = new Sandbox();
  campaign = await runCampaign(box, SIZE);
}, 400_000);
afterAll(() => box.dispose());

test("a short campaign breaks no invariant", () => {
  const { evidence } = campaign;
  expect(judge(evidence).filter(([, violations]) => violations.length > 0)).toEqual([]);
  expect(evidence.jobs.length).toBeGreaterThanOrEqual(SIZE.jobs);
  expect(evidence.journal.kills.length).toBeGreaterThanOrEqual(SIZE.kills);
  expect(campaign.world.bank.ledger().length).toBeGreaterThan(0);
});

test("the docs record what a campaign prints", () => {
  const labels = (text) => text.match(/^\| [A-Za-z ]*[a-zA-Z]/gm);
  const page = readFileSync(join(import.meta.dirname, "../../docs/dev/queue-campaign.md"), "utf8");
  expect(labels(page.split("## Results")[1].split("\n## ")[0])).toEqual(labels(report(SIZE, campaign, 1)));
});

async function leakyProcess() {
  const leaky = box.spawn("node", [probeOptions(), "-e", LEAKY]);
  await leaky.printed("ready");
  const before = await vitalsOf(box, leaky.child.pid);
  leaky.child.stdin.write("\n");
  await leaky.printed("leaked");
  return { pid: leaky.child.pid, growth: [{ name: "leaky", before, after: await vitalsOf(box, leaky.child.pid) }] };
}

test("each check finds its fault, once that is planted in what the campaign left", async () => {
  const { world, evidence } = campaign;
  const [acted] = evidence.effects;
  const [first, second] = evidence.jobs;
  const ledger = (entry) => appendFileSync(join(box.hermesHome, "ledger.jsonl"), `${JSON.stringify(entry)}\n`);
  ledger({ type: "effect", tool: "terminal", input: "errand-9999" });
  ledger({ type: "effect", tool: "terminal", input: acted });
  for (const prompt of ["Mode: plan\nerrand-9998", "Mode: draft\nerrand-9997 Do step brief."])
    for (const _ of [1, 2]) ledger({ type: "chat", prompt, env: {} });

  const waiting = await box.json(["pipeline", "run", "usual", "--wait"]);
  const store = new Store(box.state);
  const owner = store.owners.enter();
  const { origin } = store.jobs.find(first.id);
  const decision = { mode: "plan", requestedMode: "plan", preset: "default", detectedRisks: [] };
  const stuck = store.jobs.start(origin, { run: { prompt: "", decision, settings: {} } }, owner.id);
  store.close();
  world.journal.jobs.set("lost", "errand-0");
  world.journal.endings.set(first.id, "queued");
  world.journal.surprises.push("planted");

  const log = join(box.state, "audit.jsonl");
  const lines = readFileSync(log, "utf8").split("\n");
  const kept = lines.filter((line) => !(line.includes(second.id) && line.includes('"submitted"')));
  writeFileSync(log, `${kept.join("\n")}{"half\n`);
  appendFileSync(join(box.state, "worker.log"), CONTENT);
  box.write("../tmp/hermes-action-left/prompt.json", "");
  box.write(join(box.state, "worker.json.1.x.tmp"), "");
  const { pid, growth } = await leakyProcess();

  const gathered = await gather(world, growth, 0);
  const paid = String(world.bank.ledger()[0].args.to);
  const succeeded = evidence.jobs.find(({ status }) => status === "succeeded");
  const planted = [
    { id: "boast", status: "done", args: { to: "errand-9996/1" } },
    { id: "lapse", status: "skipped", jobId: succeeded.id },
  ];
  const effects = [...gathered.effects, paid, "errand-9995/1"];
  const found = Object.fromEntries(judge({ ...gathered, effects, actions: [...gathered.actions, ...planted] }));
  owner.release();
  const having = (...texts) => expect.arrayContaining(texts.map((text) => expect.stringContaining(text)));
  expect(found).toEqual({
    "No effect without an approval": having("errand-9999", "errand-9995/1"),
    "No effect twice": having(`${acted} had its effect more than once`, `${paid} had`, "errand-9998 in plan mode"),
    "Every receipt is true": having(
      "boast is done, and was never made",
      "lapse is skipped",
      "errand-9995/1 has no receipt",
    ),
    "Every accepted job has a final state": having(`${stuck.id} is still running`, "job lost", "had ended as queued"),
    "No pipeline step twice": having("step brief of errand-9997"),
    "Every pipeline run ends": having(`${waiting.id} is still awaiting_approval`),
    "No stray process": having(`process ${pid} `),
    "No stray file": having("hermes-action-left/prompt.json", "worker.json.1.x.tmp"),
    "The audit trail is whole": having(second.id, "a damaged line"),
    "No content in the logs": having("worker.log"),
    "No growth in memory": having("leaky"),
    "No growth in descriptors": having("leaky"),
    "No unexplained error": ["planted"],
  });
});
