import { join } from "node:path";
import { onTestFinished } from "vitest";
import { sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { Client } from "../../packages/core/dist/internal.js";

export const says = (text, ...first) => script(...first, { say: text });
/** Has one action, whether it rehearses, works on a task or runs under gates. */
export const acts = () => says("SENT", { tool: "terminal", input: "sent" });

const PRESETS = { pm: { model: "pm-model" }, dev: { model: "dev-model" }, trusted: { require_approval_for: [] } };

/** A config whose one pipeline is called "p". JSON is YAML. */
export const configWith = (steps, { deliver, ...config } = {}) =>
  Object.entries({ presets: PRESETS, pipelines: { p: { steps, deliver } }, ...config })
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
    .join("");

export function withPipeline(steps, config) {
  const box = sandbox();
  box.userConfig(configWith(steps, config));
  return box;
}

export const runToRest = (box, args = [], options?) => box.json(["pipeline", "run", "p", "--wait", ...args], options);
export const goOn = (box, { id }) => box.json(["pipeline", "show", id, "--wait"]);
export const states = ({ status, steps }) =>
  `${status}: ${steps.map((step) => `${step.name}=${step.status}`).join(" ")}`;
export const modes = (box) => box.ledger("chat").map(({ prompt }) => /^Mode: (.*)$/m.exec(prompt)[1]);

/** Waits without a command of ours, which would start a worker that should be there by itself. */
export const chatWith = (box, text) => until(() => box.ledger("chat").find(({ prompt }) => prompt.includes(text)));

export async function addGateHook(box) {
  const { stdout } = await box.run(["gate", "--print-hook", "--profile", "default"]);
  box.write(join(box.hermesHome, "config.yaml"), stdout);
}

export function operator(box, cwd = box.project) {
  const client = new Client({ role: "operator", via: "cli" }, { cwd, env: box.env });
  onTestFinished(() => client.close());
  return client;
}

export const yes = (box, id, only?) => operator(box).call("approvals.approve", { id, only });
