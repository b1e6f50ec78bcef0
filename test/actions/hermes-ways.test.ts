// Ways of Hermes' own that go around a hook, or mix up its calls.
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sandbox } from "../../fixtures/dist/vitest.js";
import { mayHandToCodex } from "../../packages/runtime/dist/home/index.js";
import { call, GATES, PAY, REAL, setUp } from "./set-up.js";

const FREE = 'gates: [{name: free, tools: ["*payment*"], action: allow}]';
const SEARCH = call("search");

/** Sets up a plugin that loads before ours, and that runs `act` after Hermes' first call, in Hermes' place. */
async function withPlugin(config: string, python: string) {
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

// As Hermes does when it misses the provider for an image, a video or speech.
const RELOADS = `
def act():
    plugins.discover_plugins(force=True)

def while_reloading():
    session = threading.Thread(target=make, args=["create_refund", {"id": "during"}])
    session.start()
    session.join()
`;

test("the gate judges each call once, while Hermes reloads its plugins and afterwards", async () => {
  const { box, bridge, office } = await withPlugin(GATES, RELOADS);
  await box.hermesTurn([SEARCH, call("create_refund", { id: "after" })]).finished;
  expect(office.ledger()).toEqual([]);
  expect(await bridge.actions.list()).toMatchObject([{ status: "blocked" }, { status: "blocked" }]);
});

// Hermes asks about all calls of a parallel batch first, and their threads then start in any order.
const OVERTAKES = `
def act():
    batch = [{"to": "ann", "amount": "1"}, {"to": "bob", "amount": "2"}]
    for args in batch:
        plugins.invoke_hook("pre_tool_call", tool_name=named("payment"), args=args, task_id="other", session_id="")
    for args in reversed(batch):
        make("payment", args, skip_pre_tool_call_hook=True)
`;

test("parallel calls of one tool get their own receipts, although Hermes turns their text into numbers", async () => {
  const { box, bridge, office, recipients } = await withPlugin(FREE, OVERTAKES);
  office.on("create_payment", "error");
  await box.hermesTurn([SEARCH]).finished;
  expect(recipients()).toEqual(["ann"]);
  // The newest is first.
  expect(await bridge.actions.list()).toMatchObject([{ status: "failed" }, { status: "done" }]);
});

// As Hermes names a turn's later calls once it has compressed the conversation, with `compression.in_place: false`.
const RENAMES = `
def act():
    make("payment", {"to": "shop", "amount": 5}, session_id="continued")
`;

test("a lost payment is not tried again after its turn has got a new session id", async () => {
  const { box, bridge, office } = await withPlugin(FREE, RENAMES);
  office.on("create_payment", "die");
  await box.hermesTurn([PAY]).finished;
  expect(await bridge.actions.list()).toMatchObject([{ status: "skipped" }, { status: "unknown" }]);
});

test("a payment is sent once although the terminal's settings cannot be read", async () => {
  const { box, bridge, office } = await setUp(FREE, { hook: true });
  box.configureHermes(["terminal", "timeout"], "5m");
  office.on("create_payment", "die");
  await box.hermesTurn([PAY, PAY], { env: { TERMINAL_TIMEOUT: "5m" } }).finished;
  expect(office.calls()).toHaveLength(1);
  expect(await bridge.actions.list()).toMatchObject([{ status: "skipped" }, { status: "unknown" }]);
});

test.runIf(REAL)("no turn is handed to Codex, whose calls no gate would see", async () => {
  const { box, execute } = await setUp(GATES, { hook: true });
  const started = join(box.root, "codex-started");
  // It refuses the handshake, so that Hermes does not wait.
  const refusal = '{"id": 1, "error": {"code": -1, "message": "no"}}';
  box.write("../bin/codex", `#!/bin/sh\ntouch '${started}'\nread -r line\necho '${refusal}'\n`, 0o755);
  box.configureHermes(["model", "api_mode"], "codex_app_server");
  const { stdout, stderr } = await box.hermesTurn([PAY]).finished;
  const rehearsal = await execute([PAY]);
  expect(existsSync(started)).toBe(false);
  expect(stdout + stderr).toContain("/codex-runtime auto");
  expect(rehearsal).toMatchObject({ status: "failed" });
});

test("a plan has the plugin wherever it could be handed to Codex, also without gates or the hook", async () => {
  const { box, bridge } = await setUp();
  const [started, plugin] = [join(box.root, "codex-started"), join(box.hermesHome, "plugins/hermes-action")];
  box.write("../bin/codex", `#!/bin/sh\ntouch '${started}'\n`, 0o755);
  const plan = () => bridge.run({ prompt: "Plan the week.", mode: "plan" });
  appendFileSync(join(box.hermesHome, "config.yaml"), "# openai_runtime: codex_app_server\n");
  expect([(await plan()).status, existsSync(plugin)]).toEqual(["succeeded", false]);
  box.configureHermes(["model", "api_mode"], "codex_app_server");
  const { status } = await plan();
  // The stand-in knows no Codex.
  expect([status, existsSync(plugin), existsSync(started)]).toEqual([REAL ? "failed" : "succeeded", true, false]);
});

test("that setting is also found after a # that starts no comment", () => {
  const box = sandbox("none");
  box.write(join(box.hermesHome, "config.yaml"), '{"channel": "#ops", "model": {"api_mode": "codex_app_server"}}');
  expect(mayHandToCodex(box.hermesHome)).toBe(true);
});
