import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { until } from "../../fixtures/dist/index.js";
import { shellQuote } from "../../packages/base/dist/index.js";

const inProbes = (box, name) => join(box.root, "probes", name);

/** The path of a Node that loads the probe. */
export function probedNode(box) {
  const node = inProbes(box, "node");
  if (existsSync(node)) return node;
  const probe = box.write(inProbes(box, "probe.cjs"), readFileSync(new URL("probe.cjs", import.meta.url)));
  return box.write(node, `#!/bin/sh\nexec ${shellQuote(process.execPath)} -r ${shellQuote(probe)} "$@"\n`, 0o755);
}

/** What a probed process reported when it ended. */
export const lastReading = (box, pid) => JSON.parse(readFileSync(inProbes(box, `${pid}.json`), "utf8"));

/** Asks a probed process that is still running. */
export async function reading(box, pid) {
  const path = inProbes(box, `${pid}.json`);
  rmSync(path, { force: true });
  process.kill(pid, "SIGUSR2");
  await until(() => existsSync(path));
  return lastReading(box, pid);
}

export const workerPid = (box) => JSON.parse(readFileSync(join(box.state, "worker.json"), "utf8")).pid;

/** The worker leaves soon after its last job, and has then reported by itself. */
export async function workerPeak(box) {
  const pid = workerPid(box);
  const { peak } = await reading(box, pid).catch(() => lastReading(box, pid));
  return peak;
}

/** The resident bytes of the helpers that ran beside the instant Hermes, such as the guard. */
function helpersIn(census) {
  const lines = census.trim().split("\n");
  const [[hermes, caller] = [], ...processes] = lines.map((line) => line.trim().split(/\s+/));
  const helpers = processes.filter(([pid, parent]) => parent === caller && pid !== hermes);
  return helpers.reduce((sum, [, , kib]) => sum + kib * 1024, 0);
}

/** The peak resident bytes of a Node program, together with its helpers. */
export async function memoryOf(box, args, drive) {
  const census = box.write(join(box.home, "census"), "");
  const running = box.spawn(probedNode(box), args);
  await drive(running);
  await running.finished;
  const helpers = helpersIn(readFileSync(census, "utf8"));
  rmSync(census);
  return lastReading(box, running.child.pid).peak + helpers;
}
