import { strictEqual } from "node:assert";
import { CLI } from "../../fixtures/dist/index.js";
import { bareNode, cpuOf } from "../instruments/cpu.mjs";
import { interleave, median, medianRatio } from "../pairs.mjs";
import { ms, times, verdict } from "../report.mjs";
import { openScene, outputOf } from "../scene.mjs";

const LIMIT = 3.5;
const GATES = String.raw`gates:
  - {name: refunds, server: stripe, tools: ["*refund*"], action: deny}
  - {name: read-mail, server: gmail, tools: ["search*", "get*", create_draft], action: allow}
  - {name: mail, server: gmail, tools: ["*"], action: approve}
  - {name: merge, tools: [terminal], input: {command: 'gh\s+pr\s+merge'}, action: approve-each}
  - {name: browser, server: playwright, tools: ["*click*", "*type*"], action: job-only}
`;

export async function gate({ size }) {
  const box = openScene({ config: GATES });
  const call = { tool_name: "terminal", tool_input: { command: "git status" }, session_id: "s", cwd: box.project };
  const allows = (command) => () =>
    cpuOf(box, command, async (running) => {
      running.child.stdin.end(JSON.stringify(call));
      strictEqual(await outputOf(running), "{}\n");
    });
  const hook = await box.json(["gate", "--print-hook", "--profile", "default"]);
  const { node, alone, wrapped } = await interleave(size.pairs, {
    alone: allows([process.execPath, CLI, "gate", "--profile", "default"]),
    node: bareNode(box),
    wrapped: allows(["/bin/sh", "-c", `exec ${hook.command}`]),
  });
  const row = (measure, samples) => ({
    measure,
    target: `≤ ${LIMIT} × \`node -e 0\``,
    measured: `${times(medianRatio(samples, node))}: ${ms(median(samples))} against ${ms(median(node))}`,
    result: verdict(medianRatio(samples, node) <= LIMIT),
  });
  return [row("`gate` on an allowed call, cpu", alone), row("The same inside the hook's shell wrapper", wrapped)];
}
