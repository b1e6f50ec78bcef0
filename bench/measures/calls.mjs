// A real Hermes: what each tool call waits for hermes-action, and a whole rehearsal against plain Hermes.
import { deepStrictEqual } from "node:assert";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { script } from "../../fixtures/dist/index.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { interleave, median, medianRatio, wallTime } from "../pairs.mjs";
import { ms, times, verdict } from "../report.mjs";
import { openScene, outputOf } from "../scene.mjs";

const LIMIT_MS = 10;
const LIMIT = 1.15;
// The store's upkeep is skipped for half a second after it has run, which no model is quick enough to profit from.
const THINKING_MS = 600;
const TEMPLATE = new URL("../../packages/host/src/templates/host/config.yaml", import.meta.url);
const GATES = `  - {name: labels, server: office, tools: ["*label"], action: allow}
  - {name: echo, tools: [terminal], input: {command: ^echo}, action: job-only}
`;
// A Hermes that starts ahead for the approvals would load during the next sample.
const NO_STANDBY = "jobs: {max_standby: 0}\n";

let made = 0;
const office = (tool, name) => () => ({ tool: `mcp__office__${tool}`, args: { [name]: `n${++made}@example.com` } });
const [search, label, mail] = [
  office("search", "query"),
  office("get_or_create_label", "name"),
  office("send_message", "to"),
];
const command = () => ({ shell: `echo ${++made}` });

/** A managed profile, under the host template's whole config. */
async function openHost(hermes) {
  const box = openScene();
  await box.useRealHermes(hermes);
  box.addMcpServer("office");
  box.write(join(box.home, ".config/hermes-action/host.yaml"), '{"version": 1, "profiles": {"default": {}}}');
  box.userConfig("gates: [{name: refunds, tools: ['*refund*'], action: deny}]");
  await outputOf(box.start(["host", "apply", "--yes"]));
  box.userConfig(
    readFileSync(TEMPLATE, "utf8")
      .replace(/^runtime:\n( .*\n)+/m, NO_STANDBY)
      .replace(/^presets:\n/m, "$&  bench: {toolsets: [office, terminal]}\n")
      .replace(/^servers:\n/m, "$&  office: {reads: [search]}\n")
      .replace(/^gates:\n/m, `$&${GATES}`),
  );
  return box;
}

async function rehearse(box, steps, ...flags) {
  const args = ["run", "--json", "--mode", "execute", "--max-turns", "99", ...flags, script(...steps)];
  deepStrictEqual(JSON.parse((await box.start(args).finished).stdout).status, "awaiting_approval");
}

const SETTINGS = [
  {
    name: "its own session",
    kinds: { "a read": search, "an allowed action": label, "a recorded action": mail },
    play: (box, steps) => outputOf(box.hermesTurn(steps)),
    expected: ["done", "proposed"],
  },
  {
    name: "a rehearsal",
    kinds: { "a read": search, "a recorded action": mail },
    play: (box, steps) => rehearse(box, steps, "--preset", "bench"),
    expected: ["proposed"],
  },
  {
    name: "a task",
    kinds: { "a command": command },
    async play(box, steps) {
      const bridge = await createBridge({ cwd: box.project, env: box.env });
      const { id } = await bridge.approvals.prepare({ prompt: script(...steps), preset: "bench" });
      await bridge.jobs.wait((await bridge.approvals.approve(id)).job.id).finally(() => bridge.close());
    },
    expected: ["done"],
  },
];

export async function calls({ hermes, size }) {
  const heading = (setting, kind) => ({ measure: `Real Hermes, ${setting}: ${kind}`, target: `≤ ${LIMIT_MS} ms` });
  if (!hermes) return [{ ...heading("each tool call", "our cost"), result: "not measured" }];
  const box = await openHost(hermes);
  const timer = join(box.hermesHome, "plugins", "a-timer");
  box.write(join(timer, "plugin.yaml"), "name: a-timer\n");
  box.write(join(timer, "__init__.py"), readFileSync(new URL("../instruments/call_timer.py", import.meta.url)));
  box.configureHermes(["plugins", "enabled"], ["a-timer", "hermes-action"]);

  const rows = [];
  const firsts = [];
  const rounds = size.fewPairs + 1;
  let earlier = 0;
  for (const { name, kinds, play, expected } of SETTINGS) {
    const makers = Object.values(kinds);
    const steps = Array.from({ length: rounds }, () => makers.flatMap((make) => [{ pause: THINKING_MS }, make()]));
    await play(box, steps.flat());
    const actions = await box.json(["actions", "list"]);
    const statuses = actions.slice(0, actions.length - earlier).map(({ status }) => status);
    earlier = actions.length;
    deepStrictEqual(
      statuses.sort(),
      expected.flatMap((status) => Array(rounds).fill(status)),
    );
    const samples = readFileSync(join(timer, "times"), "utf8").trim().split("\n").map(Number);
    rmSync(join(timer, "times"));
    deepStrictEqual(samples.length, rounds * makers.length);
    firsts.push(Math.max(...samples.splice(0, makers.length)));
    Object.keys(kinds).forEach((kind, index) => {
      const cost = median(samples.filter((_, position) => position % makers.length === index));
      rows.push({ ...heading(name, kind), measured: ms(cost), result: verdict(cost <= LIMIT_MS) });
    });
  }
  const first = { measure: "The slowest first call of its kind in those", target: "none" };
  return [...rows, { ...first, measured: ms(Math.max(...firsts)) }];
}

export async function rehearsal({ hermes, size }) {
  const row = { measure: "Real Hermes: a rehearsal of 10 calls", target: `≤ ${LIMIT} × plain Hermes` };
  if (!hermes) return [{ ...row, result: "not measured" }];
  const [ours, theirs] = [openScene({ repository: true }), openScene({ repository: true })];
  for (const box of [ours, theirs]) await box.useRealHermes(hermes);
  const [guarded, open] = [ours.addMcpServer("office"), theirs.addMcpServer("office")];
  ours.userConfig(`${NO_STANDBY}presets: {default: {toolsets: [office]}}`);
  const steps = () => Array.from({ length: 5 }, () => [search(), mail()]).flat();
  const side = (server, count, work) => async () => {
    const before = server.calls().length;
    const time = await wallTime(work);
    deepStrictEqual(server.calls().length - before, count);
    return time;
  };
  const chat = () => ["chat", "-Q", "--toolsets", "office", "-q", script(...steps())];
  const { rehearsed, plain } = await interleave(size.hermesPairs, {
    rehearsed: side(guarded, 5, () => rehearse(ours, steps())),
    plain: side(open, 10, () => outputOf(theirs.spawn("hermes", chat(), { input: "" }))),
  });
  const ratio = medianRatio(rehearsed, plain);
  const measured = `${times(ratio)}: ${ms(median(rehearsed))} against ${ms(median(plain))}`;
  return [{ ...row, measured, result: verdict(ratio <= LIMIT) }];
}
