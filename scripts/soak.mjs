// A month of the template's company. The report goes to stdout; progress and violations go to stderr.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, statfsSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Sandbox } from "../fixtures/dist/index.js";
import { CURRENT_BUILD } from "../fixtures/dist/soak/month/installation.js";
import { COUNTS, judge } from "../fixtures/dist/soak/month/judge/judge.js";
import { buildWithout, MECHANISMS, wavesNeeding } from "../fixtures/dist/soak/month/mechanisms.js";
import { runMonth } from "../fixtures/dist/soak/month/month.js";
import { CYCLE, drawWave, WAVE_SIZE } from "../fixtures/dist/soak/month/plan.js";
import { report } from "../fixtures/dist/soak/month/report.js";

const USAGE =
  "npm run soak -- [--seed 1] [--actions 10000] [--kills 500] [--wave N] [--disk DIR] [--from DIR] [--without NAME]";
const SHOWN = 20;
const MAX_DISK_BYTES = 2 ** 31;

function checkDisk(disk) {
  const { blocks, bsize } = statfsSync(disk);
  const isOwn = statSync(disk).dev !== statSync(dirname(disk)).dev && readdirSync(disk).length === 0;
  if (!isOwn || blocks * bsize > MAX_DISK_BYTES)
    throw new Error("--disk will be filled, so it must be an empty file system of its own, of at most 2 GiB.");
  return disk;
}

function readOptions() {
  const names = ["seed", "actions", "kills", "wave", "disk", "from", "without"];
  const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: "string" }])) });
  const { seed = "1", actions = "10000", kills = String(Math.ceil(actions / 20)), wave, disk, from, without } = values;
  if (![seed, actions, kills, wave ?? "0"].every((text) => /^\d+$/.test(text)) || Number(actions) < 1)
    throw new Error("--seed, --actions, --kills and --wave take whole numbers, and there must be an action.");
  if (from && !existsSync(join(from, "hermes-action.js")))
    throw new Error("--from takes the directory that holds an earlier release's hermes-action.js.");
  if (without && !Object.hasOwn(MECHANISMS, without))
    throw new Error(`--without takes one of: ${Object.keys(MECHANISMS).join(", ")}.`);
  const size = { seed: Number(seed), actions: Number(actions), kills: Number(kills) };
  const mechanism = MECHANISMS[without];
  const replayed = wave && Array.from({ length: CYCLE }, (_, index) => drawWave(size, wave - (wave % CYCLE) + index));
  const waves = replayed ?? (mechanism && wavesNeeding(mechanism, size));
  return { size, waves, disk: disk && checkDisk(resolve(disk)), from: from && resolve(from), mechanism };
}

function printViolations({ evidence, errors }, { seed, actions, kills }) {
  const found = Object.entries(judge(evidence)).map(([name, cases]) => [COUNTS[name], cases]);
  const broken = [...found, ["The campaign could not go on", errors]].filter(([, cases]) => cases.length > 0);
  for (const [label, cases] of broken) {
    console.error(`\n${label}:\n  ${cases.slice(0, SHOWN).join("\n  ")}`);
    const [, wave, errand] = /^wave (\d+)|errand-(\d+)/.exec(cases[0]) ?? [];
    const flags = `--seed ${seed} --actions ${actions} --kills ${kills} --wave ${wave ?? Math.floor(errand / WAVE_SIZE)}`;
    if (wave ?? errand) console.error(`  To replay the first: npm run soak -- ${flags}`);
  }
  return broken.length;
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\nUsage: ${USAGE}`);
  process.exit(2);
}

const { size, waves, disk, from, mechanism } = options;
const hermes = process.env.HERMES_REAL;
const box = new Sandbox();
const stop = new AbortController();
process.on("SIGINT", () => box.dispose().finally(() => process.exit(130)));
process.on("SIGTERM", () => stop.abort());
let month;
let isClean = false;
try {
  const startedAt = performance.now();
  const build = mechanism ? await buildWithout(mechanism, join(box.root, "without")) : CURRENT_BUILD;
  const onProgress = (totals) =>
    console.error(`${totals.waves} waves, ${totals.actions} actions, ${totals.kills} kills`);
  month = await runMonth(box, size, {
    builds: [from ?? build, build],
    hermes,
    disk,
    waves,
    signal: stop.signal,
    onProgress,
  });
  console.log(report(month, (performance.now() - startedAt) / 1000).trimEnd());
  isClean = printViolations(month, size) === 0;
} catch (error) {
  console.error(error);
}
if (!isClean && !mechanism) {
  const kept = mkdtempSync(join(tmpdir(), "hermes-soak-"));
  cpSync(box.home, kept, { recursive: true, filter: existsSync });
  if (disk) cpSync(disk, join(kept, "disk"), { recursive: true });
  const asList = (_, value) => (value instanceof Set || value instanceof Map ? [...value] : value);
  writeFileSync(
    join(kept, "evidence.json"),
    JSON.stringify({ ...month?.evidence, incidents: month?.incidents }, asList, 1),
  );
  console.error(`\nThe store, the logs and the evidence are kept in ${kept}.`);
}
await box.dispose();
if (disk) rmSync(join(disk, "hermes-action"), { recursive: true, force: true });
process.exit(isClean ? 0 : 1);
