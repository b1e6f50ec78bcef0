// A real Hermes: the time from a yes to its receipts, against a plain `hermes chat` in which an instant model makes the call.
import { deepStrictEqual } from "node:assert";
import { script, until } from "../../fixtures/dist/index.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { interleave, median, medianRatio, wallTime } from "../pairs.mjs";
import { ms, times, verdict } from "../report.mjs";
import { openScene, outputOf } from "../scene.mjs";

const BATCH = 50;
const COLD = { measure: "Real Hermes: from yes to receipt, cold", target: "≤ 0.5 × a plain `hermes chat`" };
const WAITED = { measure: "Real Hermes: the same once the approval has waited", target: "≤ 0.1 × that chat" };
const MANY = { measure: `Real Hermes: ${BATCH} actions, cold`, target: "≤ 1.5 × one action" };

let sent = 0;
const mails = (count) =>
  Array.from({ length: count }, () => ({ tool: "mcp__office__send_message", args: { to: `n${++sent}@example.com` } }));

async function openOffice(hermes, config) {
  const box = openScene({ config });
  return { box, model: await box.useRealHermes(hermes), office: box.addMcpServer("office") };
}

/** In a home without our plugin. */
function plainChat({ box, office }) {
  return async () => {
    const made = office.ledger().length;
    const time = await wallTime(() => outputOf(box.hermesTurn(mails(1))));
    deepStrictEqual(office.ledger().length, made + 1);
    return time;
  };
}

function yes({ box, model, office }, bridge, { count = 1, waits = false } = {}) {
  return async () => {
    const [ready, used] = [box.standbys("ready").length, box.standbys("used").length];
    const request = { prompt: script(...mails(count)), mode: "execute", maxTurns: count + 5 };
    const { status, approvalId } = await bridge.run(request);
    deepStrictEqual(status, "awaiting_approval");
    if (waits) await box.standby("commit", ready + 1);
    // The worker that a new approval starts has left again, so a cold yes pays for that too.
    else await until(() => box.workers().length === 0);
    const [made, asked] = [office.ledger().length, model.requests.length];
    const time = await wallTime(async () => bridge.jobs.wait((await bridge.approvals.approve(approvalId)).job.id));
    const after = [office.ledger().length, model.requests.length, box.standbys("used").length];
    deepStrictEqual(after, [made + count, asked, used + Number(waits)]);
    return time;
  };
}

export async function commit({ hermes, size }) {
  if (!hermes) return [COLD, WAITED, MANY].map((row) => ({ ...row, result: "not measured" }));
  const [plain, cold, warm] = await Promise.all(
    ["", "jobs: {max_standby: 0}\n", ""].map((config) => openOffice(hermes, config)),
  );
  const bridges = await Promise.all([cold, warm].map(({ box }) => createBridge({ cwd: box.project, env: box.env })));
  const { chat, one, waited, many } = await interleave(size.hermesPairs, {
    chat: plainChat(plain),
    one: yes(cold, bridges[0]),
    waited: yes(warm, bridges[1], { waits: true }),
    many: yes(cold, bridges[0], { count: BATCH }),
  }).finally(() => Promise.all(bridges.map((bridge) => bridge.close())));

  const row = (heading, over, under, limit) => {
    const ratio = medianRatio(over, under);
    const measured = `${times(ratio)}: ${ms(median(over))} against ${ms(median(under))}`;
    return { ...heading, measured, result: verdict(ratio <= limit) };
  };
  return [row(COLD, one, chat, 0.5), row(WAITED, waited, chat, 0.1), row(MANY, many, one, 1.5)];
}
