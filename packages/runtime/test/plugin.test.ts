// The real plugin against a scripted link. With HERMES_REAL, the same tests run on that Hermes instead of the stand-in.
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Step, sandbox, script, seen } from "@hermes-action/fixtures/vitest";
import { installPlugin, listTools, PLUGIN_VERSION, pluginDirectory } from "@hermes-action/runtime/plugin";
import { describe, expect, test } from "vitest";

const REAL = process.env.HERMES_REAL;
const LINK = fileURLToPath(new URL("scripted-link.mjs", import.meta.url));

const mail = (to: string): Step => ({ tool: "mcp__office__send_message", args: { to } });
const PAY: Step = { tool: "mcp__office__create_payment", args: { amount: 5 } };

describe.each(REAL ? (["none"] as const) : (["0.14.0", "0.18.2"] as const))("the plugin on Hermes %s", (version) => {
  async function setUp() {
    const box = sandbox(version);
    const model = REAL ? await box.useRealHermes(REAL) : undefined;
    const office = box.addMcpServer("office");
    const log = box.write("../link.jsonl", "");
    const program = join(box.root, "bin", "hermes");
    installPlugin(box.hermesHome, [process.execPath, LINK, log]);
    box.configureHermes(["hooks_auto_accept"], true);
    const hook = `${process.execPath} ${LINK} ${log} hermes-action-gate`;
    box.configureHermes(["hooks", "pre_tool_call"], [{ command: hook, timeout: 300 }]);

    const hermes = (args: string[], link: object) => {
      const env = { HERMES_ACTION_JOB: "secret", HERMES_ACTION_LINK: JSON.stringify(link) };
      return box.spawn(program, args, { env, input: "" }).finished;
    };
    const guard = (prompt: string, ...flags: string[]) =>
      hermes(["chat", "-Q", "--toolsets", "hermes_action,no_mcp,memory,delegation", ...flags, "-q", prompt], {
        mode: "guard",
        toolsets: ["terminal", "office"],
        rounds: true,
      });
    const commit = (actions: { name: string; argsJson: string; directory?: string }[]) => {
      const batch = { servers: ["office"], actions: actions.map((action, index) => ({ id: `${index}`, ...action })) };
      const link = { mode: "commit", env: { BATCH: JSON.stringify(batch) } };
      return hermes(["-p", "default", "hermes-action", "commit", "approval-1"], link);
    };
    const requests = (op?: string) =>
      readFileSync(log, "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line))
        .filter((request) => !op || (request.op ?? request.hook_event_name) === op);
    const results = () =>
      model?.requests.findLast(({ results }) => results.length)?.results ??
      box.ledger("result").map(({ text }) => text);
    const list = () => listTools({ command: program, profile: "default", env: box.env, cwd: box.project, linkEnv: {} });
    const nameOf = async (tool: string) => (await list()).tools.find((info) => info.tool === tool)?.name ?? "";
    return { box, office, hermes, guard, commit, requests, results, list, nameOf };
  }

  test("a guarded run makes a call only after a yes, and the shell hook is not asked again", async () => {
    const { box, office, guard, requests, results } = await setUp();
    const memory = { tool: "memory", args: { action: "add", target: "memory", content: "RECORD" } };
    await guard(script(mail("RECORD"), mail("REFUSE"), mail("CRASH"), mail("ann"), mail("MUMBLE"), memory));

    expect(office.ledger()).toEqual([{ tool: "send_message", args: { to: "ann" } }]);
    const [hello, first] = requests();
    expect(hello).toMatchObject({ op: "hello", job: "secret", version: PLUGIN_VERSION });
    expect(hello.tools).toContainEqual(
      expect.objectContaining({ server: "office", tool: "search", readOnlyHint: true }),
    );
    expect(hello.tools.find(({ tool }) => tool === "get_or_create_label")).not.toHaveProperty("readOnlyHint");
    expect(hello.tools.map(({ name }) => name)).not.toContain("write_file");
    expect(first).toMatchObject({ op: "call", server: "office", tool: "send_message", directory: box.project });
    expect(first).toMatchObject({ argsJson: '{"to": "RECORD"}', sessionId: expect.stringMatching(/^\d{8}_/) });
    expect(requests("result")).toMatchObject([{ actionId: "a1", status: "done" }]);
    expect(requests("pre_tool_call")).toEqual([]);
    expect(results()[0]).toContain('{"result": "Recorded."}');
    expect(results()[1]).toContain("The call was not made: The store is locked");
    expect(results()[5]).toContain('{"error": "Recorded."}');
  });

  test.each(["missing", "disabled", "raising", "unlinked"])("a plugin that is %s leaves no tools", async (fault) => {
    const { box, office, guard, requests } = await setUp();
    const directory = pluginDirectory(box.hermesHome);
    if (fault === "missing") rmSync(directory, { recursive: true });
    if (fault === "disabled") box.configureHermes(["plugins", "disabled"], ["hermes-action"]);
    if (fault === "raising") box.write(join(directory, "proxies.py"), "raise RuntimeError");
    if (fault === "unlinked") rmSync(join(directory, "link.json"));
    await guard(script(mail("ann"), { shell: "touch made" }));
    expect([office.calls(), requests("hello"), existsSync(join(box.project, "made"))]).toEqual([[], [], false]);
  });

  test("a run keeps to the link that it began with, whatever its tools write", async () => {
    const { box, office, guard } = await setUp();
    const file = join(pluginDirectory(box.hermesHome), "link.json");
    await guard(script({ shell: `echo broken > ${file}` }, mail("CRASH"), mail("ann")));
    expect([readFileSync(file, "utf8"), office.ledger().length]).toEqual(["broken\n", 1]);
  });

  test("a call names the directory in which it runs", async () => {
    const { box, guard, requests } = await setUp();
    mkdirSync(join(box.project, "repo-b"));
    await guard(script({ shell: "cd repo-b" }, { shell: "pwd" }));
    const ranIn = JSON.parse(requests("result")[1].result).output.trim();
    expect(requests("call").map(({ directory }) => directory)).toEqual([box.project, ranIn]);
  });

  test("a command that Hermes would ask about, with nobody to ask, has failed", async () => {
    const { box, guard, requests } = await setUp();
    const kept = box.write("build/kept", "");
    // As in every process that has loaded Hermes' gateway.
    box.env.HERMES_EXEC_ASK = "1";
    box.configureHermes(["approvals"], { mode: "manual", timeout: 1 });
    await guard(script({ shell: "rm -rf build", dangerous: true }));
    expect([existsSync(kept), requests("result").map(({ status }) => status)]).toEqual([true, ["failed"]]);
  });

  test("a resumed session goes on with what it is told", async () => {
    const { office, guard, requests } = await setUp();
    const send = { round: 2, tool: "mcp__office__send_draft", args: { id: seen(/draft-\d+/) } };
    const task = { tool: "request_task", args: { description: "Build it", toolsets: ["terminal"] } };
    await guard(script(mail("RECORD"), { tool: "continue_after_approval" }, task, send));
    expect(requests().slice(2)).toMatchObject([{ op: "continue" }, { op: "task", ...task.args }]);
    await guard("It was made: Created draft-7", "--resume", requests("call")[0].sessionId);
    expect(office.ledger()).toEqual([{ tool: "send_draft", args: { id: "draft-7" } }]);
  });

  test("a watched payment is sent once when its server dies", async () => {
    const { office, hermes, requests } = await setUp();
    office.on("create_payment", "die");
    await hermes(["chat", "-Q", "-q", script(PAY)], { mode: "watch" });
    expect(office.ledger()).toHaveLength(1);
    expect(requests()).toMatchObject([{ op: "hello" }, { op: "call" }, { op: "result", status: "unknown" }]);
  });

  test("a commit makes each action once, as written, and tells how it ended", async () => {
    const { box, office, commit, requests, nameOf } = await setUp();
    const name = await nameOf("create_payment");
    office.on("create_payment", "error", 2);
    office.on("create_payment", "die", 3);
    const directory = join(box.write("repo-b/keep", ""), "..");
    const command = { name: "terminal", argsJson: '{"command": "rm -rf ./keep"}' };
    const { code } = await commit([
      { name, argsJson: '{"amount": 12345678901234567890}' },
      { name, argsJson: '{"amount": 2}' },
      { name, argsJson: '{"amount": 3}' },
      { ...command, directory: join(box.project, "gone") },
      { ...command, directory },
    ]);

    expect(code).toBe(0);
    expect(requests("open")).toEqual([{ op: "open", job: "secret", approvalId: "approval-1" }]);
    expect(requests("next")[0].available).toEqual(expect.arrayContaining([name, "terminal"]));
    expect(requests("result").map(({ status }) => status)).toEqual(["done", "failed", "unknown", "failed", "done"]);
    expect(office.calls()).toHaveLength(3);
    expect(office.calls()[0]?.request).toContain("12345678901234567890");
    expect(requests("pre_tool_call")).toEqual([]);
    if (REAL) expect(existsSync(join(directory, "keep"))).toBe(false);
    else expect(box.ledger("call").at(-1)).toMatchObject({ tool: "terminal", directory });
  });

  test("the listing has the live tools, and says whether the link answers", async () => {
    const { box, list } = await setUp();
    const listing = await list();
    expect(listing).toMatchObject({ version: PLUGIN_VERSION, link: true, servers: { office: true } });
    expect(listing.tools.find(({ name }) => name === "terminal")?.schema).toHaveProperty("properties.command");
    installPlugin(box.hermesHome, [join(box.root, "gone")]);
    expect(await list()).toMatchObject({ link: false });
    box.configureHermes(["plugins", "enabled"], []);
    await expect(list()).rejects.toThrow("it has not loaded the hermes-action plugin");
  });

  test("in Hermes' own session the hook hears of results, subagents and the end of the turn", async () => {
    const { box, office, requests } = await setUp();
    office.on("create_payment", "die");
    // A later Hermes runs the subagent in the background, so the parent waits for it.
    const child = [mail("RECORD"), { shell: `touch ${box.hermesHome}/child-done` }];
    await box.hermesTurn([PAY, { subagent: child }, { waitFor: "child-done" }]).finished;

    const [payment, , blocked] = requests("pre_tool_call").map(({ extra }) => extra.hermes_action);
    expect(payment).toMatchObject({ server: "office", tool: "create_payment", directory: box.project });
    expect(blocked).toMatchObject({ tool: "send_message", parentSessionId: payment.sessionId });
    expect(office.ledger()).toHaveLength(1);
    expect(requests("hermes_action_result")[0]).toMatchObject({ callId: payment.callId, status: "unknown" });
    expect(requests("hermes_action_turn_end")).toMatchObject([{ sessionId: payment.sessionId }]);
  });

  test("on a profile without the hook the plugin does nothing", async () => {
    const { box, office, requests } = await setUp();
    box.configureHermes(["hooks"], {});
    await box.hermesTurn([mail("RECORD")]).finished;
    expect([office.ledger().length, requests()]).toEqual([1, []]);
  });

  test.skipIf(REAL)("the plugin loads the hook where Hermes does not", async () => {
    const { box, office } = await setUp();
    await box.hermesTurn([mail("RECORD")], { tui: true }).finished;
    expect(office.ledger()).toEqual([]);
    box.configureHermes(["plugins", "enabled"], []);
    await box.hermesTurn([mail("RECORD")], { tui: true }).finished;
    expect(office.ledger()).toHaveLength(1);
  });
});
