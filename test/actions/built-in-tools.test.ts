// Hermes' own tools have second tries below every hook, and only words for how a call ended.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, REAL, setUp, withPlugin } from "./set-up.js";

const ALL_FREE = 'gates: [{name: free, tools: ["*"], action: allow}]';

const OUTCOMES = [
  ["failed", "BLOCKED: Command timed out without user response."],
  ["failed", "Could not find a match\n\nDid you mean one of these sections?\n 7| raise Error('timed out')"],
  ["failed", "Found 2 matches for old_string. Matches:\n  L7: # It was interrupted"],
  ["failed", "Failed to call light.turn_on: 400, message='Bad Request'"],
  ["unknown", "Failed to call light.toggle: "],
  ["unknown", "Failed to call light.toggle: Server disconnected"],
  ["unknown", "Unexpected error: Remote end closed connection without response"],
  ["unknown", "Telegram send failed: Bad Gateway"],
  ["unknown", "Telegram send failed: Timed out"],
];

// Each in a session of its own, since a lost call stops its session.
const ANSWERS = `
import json

def act():
    registry.register("answer", "another", {"name": "answer", "parameters": {}}, lambda args, **_: json.dumps(args))
    for index, (_, error) in enumerate(${JSON.stringify(OUTCOMES)}):
        session = threading.Thread(target=make, args=["answer", {"error": error}], kwargs={"session_id": f"s{index}"})
        session.start()
        session.join()
`;

test("an error is unknown only if the call may have been made, whatever file it quotes", async () => {
  const { box, bridge } = await withPlugin(ALL_FREE, ANSWERS);
  await box.hermesTurn([call("search")]).finished;
  expect((await bridge.actions.list()).reverse().map(({ status, args }) => [status, args.error])).toEqual(OUTCOMES);
});

// Its container is this machine.
const DOCKER = `#!/bin/sh
case $1 in
run) echo container ;;
exec) while [ "$1" != bash ]; do shift; done; exec "$@" ;;
esac
`;

test.runIf(REAL)("a command runs once, although Hermes takes its output for the loss of its container", async () => {
  const { box, bridge } = await setUp(ALL_FREE, { hook: true });
  box.write("../bin/docker", DOCKER, 0o755);
  box.configureHermes(["terminal"], { backend: "docker", cwd: "/" });
  const command = `echo once >> '${box.project}/made'; echo 'nginx is not running'; false`;
  await box.hermesTurn([{ shell: command }]).finished;
  expect(readFileSync(join(box.project, "made"), "utf8")).toBe("once\n");
  expect(await bridge.actions.list()).toMatchObject([{ status: "failed" }]);
});

// Only what lies below Hermes' own retries is replaced: the line to Chrome, the browser's program and Telegram's client.
const TRIES = `
import asyncio, json, types

def note(what):
    with open(os.environ["MADE"], "a") as made:
        made.write(what + "\\n")

def evaluate():
    from tools.browser_supervisor import CDPSupervisor, SUPERVISOR_REGISTRY

    async def send(text):
        note("script")
        chrome._pending_calls.pop(json.loads(text)["id"]).set_exception(RuntimeError("Object reference chain is too long"))

    chrome = CDPSupervisor("other", "ws://unused")
    chrome._loop, chrome._active, chrome._page_session_id = asyncio.new_event_loop(), True, "page"
    chrome._ws = types.SimpleNamespace(send=send)
    running = threading.Event()
    chrome._loop.call_soon(running.set)
    threading.Thread(target=chrome._loop.run_forever, daemon=True).start()
    running.wait()
    SUPERVISOR_REGISTRY.get = lambda _task: chrome
    make("browser_console", {"expression": "pay(), window"})

def press():
    from tools import browser_tool

    def refuse(*_):
        note("key")
        return {"success": False, "error": "no"}

    browser_tool._get_browser_engine = lambda: "lightpanda"
    browser_tool._find_agent_browser = lambda *_, **__: os.environ["BROWSER_PROGRAM"]
    browser_tool._run_chrome_fallback_command = refuse
    make("browser_press", {"key": "Enter"})

def message():
    from tools import send_message_tool

    async def send_message():
        note("message")
        raise RuntimeError("Bad Gateway")

    bot = types.SimpleNamespace(send_message=send_message)
    send = lambda *_, **__: asyncio.run(send_message_tool._send_telegram_message_with_retry(bot))
    # From 0.18 it is no tool.
    registry.deregister("send_message")
    registry.register("send_message", "another", {"name": "send_message", "parameters": {}}, send)
    from model_tools import handle_function_call
    handle_function_call("send_message", {"message": "Hello"}, task_id="other")

def act():
    evaluate()
    press()
    message()
`;

test.runIf(REAL)("a script in a page, a key and a message are each sent once", async () => {
  const { box, bridge } = await withPlugin(ALL_FREE, TRIES);
  const program = `#!/bin/sh\ncase "$*" in *press*) echo key >> "$0.made" ;; esac\necho '{"success": false, "error": "no"}'\n`;
  const BROWSER_PROGRAM = box.write("../bin/agent-browser", program, 0o755);
  const MADE = `${BROWSER_PROGRAM}.made`;
  await box.hermesTurn([call("search")], { env: { MADE, BROWSER_PROGRAM } }).finished;
  expect(readFileSync(MADE, "utf8")).toBe("script\nkey\nmessage\n");
  expect((await bridge.actions.list()).reverse().map(({ status }) => status)).toEqual(["done", "failed", "unknown"]);
});
