// What `run` would cost if our own code cost nothing: Node, the store's commits, and the programs that it starts.
import { strictEqual } from "node:assert";
import { fileURLToPath } from "node:url";
import { bareNode, cpuOf } from "../instruments/cpu.mjs";
import { interleave, median, medianDifference, medianRatio } from "../pairs.mjs";
import { ms, times } from "../report.mjs";
import { ANSWER, openScene, outputOf, REQUEST } from "../scene.mjs";

const BARE_RUN = fileURLToPath(new URL("../stand-ins/bare-run.cjs", import.meta.url));
const PARTS = ["Hermes", "the guard", "git", "SQLite"];

export async function floor({ peer, size }) {
  const box = openScene({ repository: true });
  await outputOf(box.start(["run", REQUEST]));
  const answers = async (running) => strictEqual(await outputOf(running), `${ANSWER}\n`);
  const cpuWith =
    (...args) =>
    () =>
      cpuOf(box, [process.execPath, ...args], answers);
  // Each side has one part more than the last.
  const sides = PARTS.map((part, index) => [part, cpuWith(BARE_RUN, box.state, ...PARTS.slice(0, index + 1))]);
  const cpu = await interleave(size.pairs, {
    Node: bareNode(box),
    ...Object.fromEntries(sides),
    peer: peer && cpuWith(peer.script, "run", REQUEST),
  });
  const parts = PARTS.map(
    (part, index) => `${part} ${ms(medianDifference(cpu[part], cpu[PARTS[index - 1] ?? "Node"]))}`,
  );
  const whole = cpu[PARTS.at(-1)];
  const share = peer ? `${times(medianRatio(whole, cpu.peer))} the peer: ` : "";
  const measured = `${share}${ms(median(whole))}, of which Node ${ms(median(cpu.Node))}, ${parts.join(", ")}`;
  return [{ measure: "`run` without our code, cpu", target: "none", measured }];
}
