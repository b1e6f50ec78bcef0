// A real Hermes: the time from a yes to its receipts, against a run in which an instant model makes one call.
import { deepStrictEqual } from "node:assert";
import { script } from "../../fixtures/dist/index.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { interleave, median, medianRatio, wallTime } from "../pairs.mjs";
import { ms, times, verdict } from "../report.mjs";
import { openScene } from "../scene.mjs";

const BATCH = 50;
const ONE = { measure: "Real Hermes: from yes to receipt", target: "≤ 0.5 × a model's run" };
const MANY = { measure: `Real Hermes: the same for ${BATCH} actions`, target: "≤ 1.5 × one action" };

export async function commit({ hermes, size }) {
  if (!hermes) return [ONE, MANY].map((row) => ({ ...row, result: "not measured" }));
  const box = openScene({ repository: false });
  const model = await box.useRealHermes(hermes);
  const office = box.addMcpServer("office");
  const bridge = await createBridge({ cwd: box.project, env: box.env, config: {} });

  let sent = 0;
  const rehearse = async (count) => {
    const mail = () => ({ tool: "mcp__office__send_message", args: { to: `n${++sent}@example.com` } });
    const prompt = script(...Array.from({ length: count }, mail));
    const { status, approvalId } = await bridge.run({ prompt, mode: "execute", maxTurns: count + 5 });
    deepStrictEqual(status, "awaiting_approval");
    return approvalId;
  };
  const approve = (count) => async () => {
    const approvalId = await rehearse(count);
    const [made, asked] = [office.ledger().length, model.requests.length];
    const time = await wallTime(async () => bridge.jobs.wait((await bridge.approvals.approve(approvalId)).job.id));
    deepStrictEqual([office.ledger().length, model.requests.length], [made + count, asked]);
    return time;
  };
  const sides = { run: () => wallTime(() => rehearse(1)), one: approve(1), many: approve(BATCH) };
  const { run, one, many } = await interleave(size.fewPairs, sides).finally(() => bridge.close());

  const row = (heading, over, under, limit) => {
    const ratio = medianRatio(over, under);
    const measured = `${times(ratio)}: ${ms(median(over))} against ${ms(median(under))}, and no call of the model`;
    return { ...heading, measured, result: verdict(ratio <= limit) };
  };
  return [row(ONE, one, run, 0.5), row(MANY, many, one, 1.5)];
}
