// The fault campaign on the queue. The report goes to stdout; progress and violations go to stderr.
import { cpSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { Sandbox } from "../fixtures/dist/index.js";
import { runCampaign } from "../fixtures/dist/soak/queue/campaign.js";
import { judge } from "../fixtures/dist/soak/queue/invariants.js";
import { report } from "../fixtures/dist/soak/queue/report.js";

const SHOWN = 20;

function readSize() {
  const number = { type: "string" };
  const { values } = parseArgs({ options: { seed: number, jobs: number, kills: number } });
  const { seed = "1", jobs = "2000", kills = String(Math.ceil(jobs / 10)) } = values;
  if (![seed, jobs, kills].every((text) => /^\d+$/.test(text)) || Number(jobs) < 1)
    throw new Error("Each option takes a whole number, and there must be a job.");
  return { seed: Number(seed), jobs: Number(jobs), kills: Number(kills) };
}

let size;
try {
  size = readSize();
} catch (error) {
  console.error(`${error.message}\nUsage: npm run soak:queue -- [--seed 1] [--jobs 2000] [--kills 200]`);
  process.exit(2);
}

const box = new Sandbox();
for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => box.dispose().finally(() => process.exit(130)));
let isClean = false;
try {
  const startedAt = performance.now();
  const campaign = await runCampaign(box, size, ({ jobs, kills }) => console.error(`${jobs} jobs, ${kills} kills`));
  console.log(report(size, campaign, (performance.now() - startedAt) / 1000).trimEnd());
  const broken = judge(campaign.evidence).filter(([, violations]) => violations.length > 0);
  for (const [name, violations] of broken) console.error(`\n${name}:\n  ${violations.slice(0, SHOWN).join("\n  ")}`);
  isClean = broken.length === 0;
} catch (error) {
  console.error(error);
}
if (!isClean) {
  const kept = mkdtempSync(join(tmpdir(), "hermes-soak-"));
  cpSync(box.home, kept, { recursive: true });
  console.error(`\nThe store, the logs and the ledger are kept in ${kept}.`);
}
await box.dispose();
process.exit(isClean ? 0 : 1);
