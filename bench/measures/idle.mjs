// The three run side by side for one round of `watch`. A worker with nothing to wait for leaves, so this
// one has a job whose Hermes is silent, and an approval for which it polls a stand-in Telegram.
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { CLI, MockTelegram, until } from "../../fixtures/dist/index.js";
import { probedNode, reading, workerPid } from "../instruments/probed.mjs";
import { verdict } from "../report.mjs";
import { openScene, outputOf, REQUEST } from "../scene.mjs";
import { furnishHost } from "../stand-ins/host.mjs";

const LIMIT_PERCENT = 1;

async function startAll(box, telegram) {
  const start = (...args) => box.spawn(probedNode(box), [CLI, ...args]);
  await outputOf(start("run", "--mode", "execute", "--preset", "task", REQUEST));
  box.write(join(box.home, "hold"), "");
  const { id } = JSON.parse(await outputOf(start("jobs", "submit", "--json", REQUEST)));
  const [serve, watch] = [start("serve", "--port", "0"), start("watch")];
  await Promise.all([serve.printed("Listening on"), watch.printed("Watching")]);
  await until(async () => (await box.json(["jobs", "show", id])).status === "running");
  await until(() => telegram.calls.some(({ method }) => method === "getUpdates"));
  return { worker: workerPid(box), "`serve`": serve.child.pid, "`watch`": watch.child.pid };
}

export async function idle({ size }) {
  const telegram = new MockTelegram();
  const bot = { token_env: "BOT", chat_id: telegram.chatId, approvers: [1], api_root: await telegram.start() };
  try {
    const box = openScene({
      config: `  task: {approve: task}\ntelegram: ${JSON.stringify(bot)}\nvault: {path: ~/Vault}\n`,
    });
    box.write(join(box.home, ".config/hermes-action/secrets.env"), `BOT=${telegram.token}\n`, 0o600);
    furnishHost(box);
    const shares = Object.entries(await startAll(box, telegram)).map(async ([name, pid]) => {
      // What starting up leaves to do is not idling.
      await delay(size.idleMs / 20);
      const before = await reading(box, pid);
      await delay(size.idleMs);
      const after = await reading(box, pid);
      const percent = (100 * (after.cpuMs - before.cpuMs)) / (after.atMs - before.atMs);
      const target = `< ${LIMIT_PERCENT} % of a core`;
      const result = verdict(percent < LIMIT_PERCENT);
      return { measure: `Idle ${name}, cpu`, target, measured: `${percent.toFixed(2)} %`, result };
    });
    return await Promise.all(shares);
  } finally {
    await telegram.stop();
  }
}
