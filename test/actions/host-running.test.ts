// A host from apply to the month's report. The service manager is a stand-in; a real Hermes runs its own gateway.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { execRealHermes, kill, processesWith, ScriptedModel, until } from "../../fixtures/dist/vitest.js";
import { host } from "../../packages/host/test/set-up.js";
import { addSessions, failing } from "../../packages/operations/test/host.js";
import { REAL } from "./set-up.js";

const DIGEST = { name: "digest", schedule: "0 6 1 1 *", prompt: "Write the digest." };
const TOKENS_OF_A_CALL = 150;

async function applied() {
  const machine = host({ version: "0.21.5", manifest: "version: 1", config: "{}" });
  const { box } = machine;
  const hermes = (...args) => box.spawn(join(box.root, "bin", "hermes"), args, { input: "" });
  if (REAL) box.write("../bin/hermes", `#!/bin/sh\n${execRealHermes(REAL)}\n`, 0o755);
  const [usual, spare] = [new ScriptedModel(box.hermesHome), new ScriptedModel(box.hermesHome)];
  onTestFinished(() => [usual, spare].forEach((server) => void server.stop()));
  const defaults = {
    model: { provider: "custom", name: "usual", base_url: await usual.start(), key_env: "HERMES_API_KEY" },
    fallback: [{ provider: "custom", name: "spare", base_url: await spare.start(), key_env: "OPENAI_API_KEY" }],
  };
  const declare = (...cron) =>
    machine.own(
      "host.yaml",
      JSON.stringify({ version: 1, defaults, profiles: { news: { cron } }, alerts: { min_free_gb: 0 } }),
    );
  declare(DIGEST);
  await machine.apply();
  const release = Number(/v0\.(\d+)/.exec((await hermes("--version").finished).stdout)[1]);
  return { ...machine, hermes, usual, spare, declare, isRecent: release >= 20 };
}

test("apply takes a jobs.json as an editor has left it, and Hermes keeps every job", async () => {
  const { write, jobs, declare, apply, plan, isRecent } = await applied();
  const [digest] = jobs();
  const theirs = { ...digest, id: "0123456789ab", name: "theirs", prompt: "One line,\nand another." };
  const edited = JSON.stringify([digest, theirs], null, 2).replace("\\n", "\n").replaceAll("\n", "\r\n");
  write("cron/jobs.json", `${isRecent ? "\ufeff" : ""}${edited}`);
  expect(await plan()).toEqual([]);

  declare({ ...DIGEST, prompt: "Keep it short." }, { ...DIGEST, name: "next", context_from: ["digest"] });
  await apply();
  expect(jobs()).toMatchObject([
    { id: digest.id, prompt: "Keep it short." },
    { id: theirs.id, prompt: theirs.prompt },
    { name: "next", context_from: [digest.id] },
  ]);
});

test("verify, watch and usage tell the truth about a gateway and a fallback", async () => {
  const { box, read, path, verify, hermes, usual, spare, isRecent } = await applied();
  // Before 0.20 a shared gateway runs only the root profile's cron jobs.
  const owner = isRecent ? "default" : "news";
  box.configureHermes(["gateway", "multiplex_profiles"], isRecent);
  if (REAL) hermes("-p", owner, "gateway", "run");
  else for (const verb of ["install", "start"]) await hermes("-p", owner, "gateway", verb).finished;
  await until(() => read("cron/.tick.lock") !== undefined && read("gateway_state.json", owner)?.includes('"running"'));
  const { pid } = JSON.parse(read("gateway.pid", owner));
  rmSync(path("gateway.pid", owner));

  const checks = await verify("--probe");
  expect(Object.entries(checks).filter(([id, line]) => !line.startsWith("pass") && id !== "web")).toEqual([]);
  expect(checks).toMatchObject({
    "gateway:news": `pass: Running as ${pid}${isRecent ? ", shared" : ""}.`,
    "cron:news": "pass: The ticker runs.",
    "probe:spare": "pass: It answers, for news.",
  });
  expect(processesWith(`HERMES_HOME=${box.env.TMPDIR}`)).toEqual([]);
  expect(await failing(box)).toEqual([]);

  usual.outage = 401;
  spare.requests.length = 0;
  if (REAL) await box.hermesTurn([{ tool: "todo", args: {} }, { say: "Hello." }], { profile: "news" }).finished;
  else addSessions(box, "news", { model: "spare", billing_provider: "custom", input_tokens: 240, output_tokens: 60 });
  const { models, allModels } = await box.json(["usage"]);
  // Earlier versions record no side task, such as the session's title.
  const calls = REAL && isRecent ? spare.requests.length : 2;
  expect(allModels.totalTokens).toBe(calls * TOKENS_OF_A_CALL);
  expect(models.filter(({ fallback }) => fallback)).toMatchObject([{ profile: "news" }]);

  kill(pid);
  await until(async () => (await failing(box)).includes("gateway:news"));
});
