import { readdirSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { installSystem } from "@hermes-action/fixtures/host";
import { CLI, sandbox, script, until } from "@hermes-action/fixtures/vitest";
import { processTable, spawnDetached } from "@hermes-action/runtime";
import { expect, onTestFinished, test } from "vitest";
import { createBridge } from "../dist/index.js";
import { workerScript } from "../dist/worker/presence.js";

const GATEWAY = "0::/user.slice/user-1000.slice/user@1000.service/app.slice/hermes-gateway-coo.service\n";

/** Makes a command believe that it runs in a gateway's unit. */
function inGateway(box) {
  const source = `const fs = require("node:fs"), read = fs.readFileSync;
fs.readFileSync = (path, ...rest) => (path === "/proc/self/cgroup" ? ${JSON.stringify(GATEWAY)} : read(path, ...rest));`;
  return { NODE_OPTIONS: `${box.env.NODE_OPTIONS} --require=${box.write("cgroup.cjs", source)}` };
}

test.skipIf(process.platform !== "linux").each([true, false])(
  "a worker that is started in a gateway's unit leaves it, and still runs if it cannot (bus: %s)",
  async (hasBus) => {
    const box = sandbox();
    const system = installSystem(box, "linux");
    system.set({ noSession: !hasBus });
    const { id } = await box.json(["jobs", "submit", script({ waitFor: "go" })], { env: inGateway(box) });
    await box.entry("waiting");
    const [worker] = box.workers();
    expect(system.calls().includes(`systemd-run ${worker}`)).toBe(hasBus);
    box.release("go");
    expect((await box.json(["jobs", "result", id, "--wait"])).status).toBe("succeeded");
  },
);

test("a worker that is started inside Hermes is no descendant of it, and its end is still reported", async () => {
  const box = sandbox("none");
  const bridge = await createBridge({ cwd: box.project, env: box.env });
  onTestFinished(() => bridge.close());
  await bridge.approvals.prepare({ prompt: "Make the store." });
  const env = { ...box.env, HERMES_ACTION_INSIDE: "1" };
  const start = { script: workerScript(), env, hermesRoot: box.hermesHome, isInsideHermes: true };
  const endOf = (directory) => new Promise((resolve) => spawnDetached({ ...start, directory }, resolve));

  const ended = endOf(box.state);
  const worker = await until(() => box.workers()[0]);
  const ancestors = (pid) => (pid ? [pid, ...ancestors(processTable().get(pid)?.parent)] : []);
  await until(() => !ancestors(worker).includes(process.pid));
  expect(box.workers()).toEqual([worker]);
  process.kill(worker, "SIGKILL");
  expect(await ended).toBeNull();

  box.write("broken/store.db", "This is no database, and longer than SQLite's header.".repeat(9));
  expect(await endOf(join(box.project, "broken"))).toBe(1);
});

test.skipIf(process.platform !== "linux")("a worker holds none of the locks and pipes of a script", async () => {
  const box = sandbox();
  const submit = [process.execPath, CLI, "jobs", "submit", script({ waitFor: "go" })];
  await box.spawn("/bin/bash", ["-c", 'exec "$@" 9>low.lock 200>high.lock', "bash", ...submit]).finished;
  await box.entry("waiting");
  const [worker] = box.workers();
  const open = readdirSync(`/proc/${worker}/fd`).flatMap((fd) => {
    try {
      return readlinkSync(`/proc/${worker}/fd/${fd}`);
    } catch {
      return [];
    }
  });
  expect(open).toContain(join(box.state, "store.db"));
  expect(open.filter((path) => path.startsWith(box.project))).toEqual([]);
});
