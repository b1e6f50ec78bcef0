// These tests hold the product to a mock server's own record of the calls that it got. `npm run test:contract` runs
// them on the Hermes that HERMES_REAL names; otherwise they run on the stand-in.
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { CLI, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { installPlugin } from "../../packages/runtime/dist/plugin/index.js";

export const REAL = process.env.HERMES_REAL;

export const call = (tool, args = {}) => ({ tool: `mcp__office__${tool}`, args });
export const mail = (to, subject = "Hello") => call("send_message", { to, subject });
export const PAY = call("create_payment", { to: "shop", amount: 5 });
export const statuses = ({ receipts }) => receipts.map(({ status }) => status);

export const GATES = `gates:
  - {name: refunds, tools: ["*refund*"], action: deny}
  - {name: money, server: office, tools: ["*payment*"], action: approve-each}
  - {name: mail, server: office, tools: ["send*"], action: approve}
  - {name: push, tools: [terminal], input: {command: "pushed"}, action: approve}
`;

export async function setUp(config = "", { hook = false, version = "0.18.2" } = {}) {
  const box = sandbox(REAL ? "none" : version);
  const model = REAL ? await box.useRealHermes(REAL) : undefined;
  const office = box.addMcpServer("office");
  box.userConfig(config || "{}");
  if (hook) {
    const entry = await box.json(["gate", "--print-hook", "--profile", "default"]);
    box.configureHermes(["hooks_auto_accept"], true);
    box.configureHermes(["hooks", "pre_tool_call"], [entry]);
    installPlugin(box.hermesHome, [process.execPath, join(dirname(CLI), "link-main.js")]);
  }
  const bridge = await createBridge({ cwd: box.project, env: box.env });
  onTestFinished(() => bridge.close());

  const execute = (steps, request = {}) => bridge.run({ prompt: script(...steps), mode: "execute", ...request });
  /** Says yes, and returns the job that this started once it has ended. */
  const approve = async (id, yes?) => bridge.jobs.wait((await bridge.approvals.approve(id, yes)).job.id);
  return {
    ...{ box, model, bridge, office, execute, approve },
    startTask: async (steps) =>
      (await bridge.approvals.approve((await bridge.approvals.prepare({ prompt: script(...steps) })).id)).job,
    pending: async () =>
      bridge.approvals.get(
        (await until(async () => (await bridge.approvals.list({ status: "awaiting_approval" }))[0])).id,
      ),
    shown: async (id) => (await box.run(["approvals", "show", id])).stdout,
    recipients: () => office.ledger().map(({ args }) => args.to),
    modelCalls: () => (model?.requests ?? box.ledger("chat")).length,
    /** All that tools have answered to the model. */
    toldToModel: () =>
      (model?.requests.flatMap(({ results }) => results) ?? box.ledger("result").map(({ text }) => text)).join("\n"),
  };
}

/** Sets up a plugin that loads before ours, and that runs `act` after Hermes' first call, in Hermes' place. */
export async function withPlugin(config: string, python: string) {
  const all = await setUp(config, { hook: true });
  const directory = join(all.box.hermesHome, "plugins/another");
  all.box.write(join(directory, "plugin.yaml"), "name: another\n");
  all.box.write(
    join(directory, "__init__.py"),
    `import os, threading
from hermes_cli import plugins
from tools.registry import registry

def named(tool):
    return next(name for name in registry.get_all_tool_names() if name.endswith(tool))

def make(tool, args, **options):
    from model_tools import handle_function_call
    handle_function_call(named(tool), args, task_id="other", **options)

def after_call(**_):
    if not hasattr(os, "has_acted"):
        os.has_acted = True
        act()

def register(ctx):
    ctx.register_hook("post_tool_call", after_call)
    if hasattr(os, "has_acted"):
        while_reloading()
${python}`,
  );
  all.box.configureHermes(["plugins", "enabled"], ["another", "hermes-action"]);
  return all;
}
