// A real Hermes: work in its API server, or in a process that was started ahead, against work in a new process.
import { deepStrictEqual } from "node:assert";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { script, until } from "../../fixtures/dist/index.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { interleave, median, medianRatio, wallTime } from "../pairs.mjs";
import { ms, times, verdict } from "../report.mjs";
import { ANSWER, CONFIG, openScene, outputOf, REQUEST } from "../scene.mjs";
import { serveModel } from "../stand-ins/model.mjs";

const ROW = { measure: "Real Hermes: warm against cold `run`", target: "≥ 10 × faster" };
const WITH_TOOLS = { plan: "plan", draft: "draft", "request-approval": "rehearsal" };
const rowOf = (mode) => ({
  measure: `Real Hermes: a ${WITH_TOOLS[mode]} with tools on a managed host, warm against cold`,
  target: "≥ 5 × faster",
});
const OFFICE = `servers: {office: {reads: [search, list]}}
policy: {read_only_toolsets: [office]}
presets: {default: {toolsets: [office, file, terminal]}}
`;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Both ways get the same one toolset, and Hermes is told to download nothing. */
async function configureHermes(box) {
  const settings = {
    model: { provider: "custom", default: "instant", base_url: await serveModel(), api_key: "k", context_length: 1e6 },
    security: { tirith_enabled: false, allow_lazy_installs: false },
    platform_toolsets: { api_server: ["todo", "no_mcp"] },
  };
  box.write(join(box.hermesHome, "config.yaml"), JSON.stringify(settings));
  Object.assign(box.env, { PATH: `${box.env.PATH}:/usr/bin:/bin`, HERMES_HOME: box.hermesHome });
}

async function startGateway(box, hermes, key) {
  const port = await freePort();
  const env = { API_SERVER_ENABLED: "true", API_SERVER_PORT: String(port), API_SERVER_KEY: key };
  const gateway = box.spawn(hermes, ["gateway", "run"], { env, cwd: box.home });
  const url = `http://127.0.0.1:${port}`;
  await until(async () => {
    if (gateway.child.exitCode !== null) throw new Error(`Hermes' gateway ended: ${gateway.stdout}${gateway.stderr}`);
    return (await fetch(`${url}/health`).catch(() => undefined))?.ok;
  });
  return url;
}

async function withoutTools({ hermes, size }) {
  const box = openScene({ repository: true });
  await configureHermes(box);
  const key = randomUUID();
  const endpoints = [{ url: await startGateway(box, hermes, key), key_env: "API_KEY", read_only: true }];
  box.write(join(box.home, ".config/hermes-action/secrets.env"), `API_KEY=${key}\n`, 0o600);

  const configFor = (adapter) => {
    const runtime = JSON.stringify({ adapter, command: hermes, endpoints });
    const yaml = `${CONFIG}runtime: ${runtime}\npolicy: {read_only_toolsets: [todo]}\n`;
    return ["--config", box.write(join(box.home, `${adapter}.yaml`), yaml)];
  };
  const through = (adapter) => {
    const args = ["run", "--json", ...configFor(adapter), REQUEST];
    return () =>
      wallTime(async () => {
        const result = JSON.parse(await outputOf(box.start(args)));
        deepStrictEqual([result.adapter, result.stdout.trim()], [adapter, ANSWER]);
      });
  };
  const samples = await interleave(size.hermesPairs, {
    cold: through("hermes-cli"),
    warm: through("hermes-api"),
  });
  const ratio = medianRatio(samples.cold, samples.warm);
  const measured = `${times(ratio)}: ${ms(median(samples.warm))} against ${ms(median(samples.cold))}`;
  const { version } = await box.json(["status", ...configFor("hermes-cli")]);
  return { ...ROW, measured, result: verdict(ratio >= 10), hermes: /v[\d.]+/.exec(version)?.[0] ?? version };
}

/** The model searches the mail, and in a rehearsal then sends one. A direct run is cold, and a queued one is not. */
async function withTools({ hermes, size }, mode) {
  const box = openScene();
  box.userConfig(OFFICE);
  await box.useRealHermes(hermes);
  const office = box.addMcpServer("office");
  const manifest = { version: 1, profiles: { default: {} }, budget: { monthly_usd: 1000 } };
  box.write(join(box.home, ".config/hermes-action/host.yaml"), JSON.stringify(manifest));
  await outputOf(box.start(["host", "apply", "--yes"], { input: "" }));
  const bridge = await createBridge({ cwd: box.project, env: box.env });

  const isRehearsal = mode === "request-approval";
  const mail = () => ({ tool: "mcp__office__send_message", args: { to: `${randomUUID()}@example.com` } });
  const timed = async (run) => {
    const steps = [{ tool: "mcp__office__search", args: { query: "invoice" } }, ...(isRehearsal ? [mail()] : [])];
    const searches = office.calls().length;
    let ended;
    const time = await wallTime(async () => {
      ended = await run({ prompt: script(...steps), mode });
    });
    const expected = [isRehearsal ? "awaiting_approval" : "succeeded", searches + 1, []];
    deepStrictEqual([ended.status, office.calls().length, office.ledger()], expected);
    if (ended.approvalId) await bridge.approvals.reject(ended.approvalId);
    return time;
  };
  const queued = async () => {
    const [ready, used] = ["ready", "used"].map((news) => box.standbys(news, "chat").length);
    const time = await timed(async (request) => bridge.jobs.wait((await bridge.jobs.submit(request)).id));
    deepStrictEqual(box.standbys("used", "chat").length, used + Math.min(ready, 1));
    // So that its start slows neither side.
    await box.standby("chat", ready + 1);
    return time;
  };
  const sides = { cold: () => timed((request) => bridge.run(request)), warm: queued };
  const { cold, warm } = await interleave(size.hermesPairs, sides).finally(() => bridge.close());
  const ratio = medianRatio(cold, warm);
  const measured = `${times(ratio)}: ${ms(median(warm))} against ${ms(median(cold))}`;
  return { ...rowOf(mode), measured, result: verdict(ratio >= 5) };
}

export async function warm(options) {
  const modes = Object.keys(WITH_TOOLS);
  if (!options.hermes) return [ROW, ...modes.map(rowOf)].map((row) => ({ ...row, result: "not measured" }));
  const rows = [await withoutTools(options)];
  for (const mode of modes) rows.push(await withTools(options, mode));
  return rows;
}
