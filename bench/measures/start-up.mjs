// Whole processes, against the peer's: the same arguments, config file, repository and instant Hermes.
import { ok, strictEqual } from "node:assert";
import { CLI } from "../../fixtures/dist/index.js";
import { bareNode, cpuOf } from "../instruments/cpu.mjs";
import { listToolsAndLeave } from "../instruments/mcp.mjs";
import { memoryOf } from "../instruments/probed.mjs";
import { interleave, median, medianRatio } from "../pairs.mjs";
import { mib, ms, times, verdict } from "../report.mjs";
import { ANSWER, openScene, outputOf, REQUEST } from "../scene.mjs";

function againstPeer(measure, { ours, peer }, show, limit) {
  const row = { measure, target: limit ? `≤ ${limit} × the peer` : "none" };
  if (!peer) return { ...row, measured: `ours alone: ${show(median(ours))}`, result: "not measured" };
  const ratio = medianRatio(ours, peer);
  const measured = `${times(ratio)}: ${show(median(ours))} against ${show(median(peer))}`;
  return { ...row, measured, result: limit && verdict(ratio <= limit) };
}

async function compare({ peer, size }, name, cpuLimit, args, drive) {
  const box = openScene({ repository: true });
  const sides = (sample) => ({ ours: () => sample(CLI), peer: peer && (() => sample(peer.script)) });
  const cpu = await interleave(size.pairs, {
    ...sides((script) => cpuOf(box, [process.execPath, script, ...args], drive)),
    node: bareNode(box),
  });
  const memory = await interleave(
    size.fewPairs,
    sides((script) => memoryOf(box, [script, ...args], drive)),
  );
  const cpuRow = againstPeer(`${name}, cpu`, cpu, ms, cpuLimit);
  return [
    { ...cpuRow, measured: `${cpuRow.measured}; ${times(medianRatio(cpu.ours, cpu.node))} \`node -e 0\`` },
    againstPeer(`${name}, peak memory`, memory, mib),
  ];
}

export const dryRun = (options) =>
  compare(options, "`run --dry-run --json`", 0.35, ["run", "--dry-run", "--json", REQUEST], async (running) => {
    const { dryRun, prompt } = JSON.parse(await outputOf(running));
    ok(dryRun && prompt.includes(REQUEST));
  });

export const run = (options) =>
  compare(options, "`run`", 0.35, ["run", REQUEST], async (running) =>
    strictEqual(await outputOf(running), `${ANSWER}\n`),
  );

export const mcp = (options) => compare(options, "MCP start to `tools/list`", 0.35, ["mcp"], listToolsAndLeave);
