/** @module-tag slow */
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { CLI, sandbox, until } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";

const SKILL = "skills/hermes-action-bridge/SKILL.md";
const MANIFEST = "skills/hermes-action-bridge/.hermes-action-managed.json";
const hash = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);

function setUp() {
  const box = sandbox();
  box.installAgents("claude", "codex");
  const read = (path) => readFileSync(join(box.root, path), "utf8");
  const actions = async (...args) => (await box.json(args)).changes.map(({ action }) => action);
  return {
    box,
    read,
    actions,
    claudeEntry: () => JSON.parse(read("home/.claude.json").replace("\ufeff", "")).mcpServers["hermes-action"],
  };
}

/** Files as people keep them: behind links, with their own modes, line ends, marks, comments and encodings. */
function furnish(box) {
  const toml = box.write(
    "../home/dotfiles/codex.toml",
    '\ufeff# mine\r\nmodel   = "x"\r\n\r\n[mcp_servers.other]\r\n  command = "o" # keep',
    0o640,
  );
  box.write("../home/.codex/skills/mine/SKILL.md", "mine");
  symlinkSync(toml, join(box.home, ".codex/config.toml"));
  box.write("../home/.claude.json", '{\r\n\t"theme":   "dark"\r\n}\r\n', 0o644);
  box.write("CLAUDE.md", "顧客\r\n", 0o600);
  box.write("AGENTS.md", Buffer.from("\ufeff# 規則", "utf16le"));
  box.write(".mcp.json", '{\n    // ours\n    "mcpServers": {"other": {"command": "o"}}\n}');
}

test("install all registers through both CLIs an entry that works with hardly any PATH, and a second run changes nothing", async () => {
  const { box, read, actions, claudeEntry } = setUp();
  expect(await actions("install", "all")).toEqual(Array(5).fill("created"));
  expect(read("agent-calls")).toMatch(
    /claude mcp add-json -s user hermes-action .*codex mcp add hermes-action .*codex mcp get/s,
  );
  for (const agent of [".claude", ".codex"]) {
    expect(JSON.parse(read(`home/${agent}/${MANIFEST}`)).files).toEqual({
      "SKILL.md": hash(read(`home/${agent}/${SKILL}`)),
    });
  }
  expect(read("home/.codex/config.toml")).toMatch(
    /env_vars = \["HERMES_HOME".*"XDG_STATE_HOME".*"HERMES_ACTION_DEPTH".*\]\ntool_timeout_sec = 900/,
  );
  for (const marker of ["HERMES_ACTION_INSIDE", "XDG_HERMES_ACTION_INSIDE", "XDG_HERMES_ACTION_DEPTH"]) {
    expect(read("home/.codex/config.toml")).toContain(`"${marker}"`);
  }
  expect(readdirSync(box.project)).toEqual([]);

  const { command, args, env } = claudeEntry();
  expect([command[0], args]).toEqual(["/", [CLI, "mcp"]]);
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "hermes_status" } })}\n`;
  expect((await box.spawn(command, args, { env: { PATH: "/usr/bin:/bin", ...env }, input }).finished).stdout).toContain(
    "stand-in",
  );

  const [before, calls] = [box.snapshot(), read("agent-calls")];
  expect(await actions("install", "all")).toEqual(Array(5).fill("unchanged"));
  expect([box.snapshot(), read("agent-calls")]).toEqual([before, calls]);
});

test.each([
  ["an empty home", () => {}],
  ["a furnished one", furnish],
])("uninstall leaves %s byte for byte as it was", async (_, arrange) => {
  const { box, actions } = setUp();
  arrange(box);
  const before = box.snapshot();
  const forms = [
    ["all", "--project-hint"],
    ["all", "--project"],
    ["mcp", "--write"],
  ];
  for (const form of forms) expect(await actions("install", ...form)).not.toContain("unchanged");
  for (const form of forms) expect(new Set(await actions("uninstall", ...form))).toEqual(new Set(["removed"]));
  expect(box.snapshot()).toEqual(before);
  expect(new Set(await actions("uninstall", "all", "--project-hint"))).toEqual(new Set(["unchanged"]));
});

test("a file that is not Unicode is refused, and left as it was", async () => {
  const { box } = setUp();
  box.write("CLAUDE.md", Buffer.from("8cda8b710d0a", "hex"));
  const before = box.snapshot();
  const { code, stdout } = await box.run(["install", "all", "--project-hint", "--json"]);
  expect(stdout).toMatch(/CLAUDE\.md.*it is not UTF-8 text\. Save it as UTF-8/s);
  expect(code).toBe(1);
  expect(box.snapshot()).toEqual(before);
});

test("install itself keeps the user's bytes, and uninstall keeps what they have added since", async () => {
  const { box, read } = setUp();
  furnish(box);
  const [toml, notes] = [read("home/dotfiles/codex.toml"), readFileSync(join(box.project, "CLAUDE.md"), "latin1")];
  await box.run(["install", "all", "--project-hint"]);
  expect(read("home/.codex/config.toml").startsWith(`${toml}\r\n\r\n[mcp_servers.hermes-action]\r\n`)).toBe(true);
  expect(readFileSync(join(box.project, "AGENTS.md"), "utf16le")).toMatch(
    /^\ufeff# 規則\n\n<!-- hermes-action-bridge:start -->\n/,
  );

  appendFileSync(join(box.project, "CLAUDE.md"), "later\r\n");
  box.write("../home/.claude.json", JSON.stringify({ later: 1, ...JSON.parse(read("home/.claude.json")) }, null, 2));
  box.write("../home/.claude/skills/hermes-action-bridge/notes.md", "mine");
  await box.run(["uninstall", "all", "--project-hint"]);
  expect(readFileSync(join(box.project, "CLAUDE.md"), "latin1")).toBe(`${notes}later\r\n`);
  expect(JSON.parse(read("home/.claude.json"))).toEqual({ later: 1, mcpServers: {}, theme: "dark" });
  expect(readdirSync(join(box.home, ".claude/skills/hermes-action-bridge"))).toEqual(["notes.md"]);
});

describe("all or nothing", () => {
  const FAULTS = [
    ...["early", "late", "silent"].flatMap((kind) => [`claude add-json ${kind}`, `codex add ${kind}`]),
    ...["claude get early", "codex get early", "codex get silent"],
  ];

  test.each(FAULTS)("the fault %j leaves every file as it was", async (fault) => {
    const { box } = setUp();
    furnish(box);
    const before = box.snapshot();
    box.write("../fault", fault);
    expect(await box.json(["install", "all", "--project-hint"])).toMatchObject({
      exitCode: 1,
      error: { code: "install_failed" },
    });
    expect([box.snapshot(), existsSync(box.state)]).toEqual([before, false]);
  });

  test.each(["claude remove late", "codex remove silent"])("so does %j in an uninstall", async (fault) => {
    const { box, actions } = setUp();
    await box.run(["install", "all"]);
    const before = box.snapshot();
    box.write("../fault", fault);
    expect((await box.run(["uninstall", "all"])).code).toBe(1);
    expect(box.snapshot()).toEqual(before);
    rmSync(join(box.root, "fault"));
    expect(await actions("uninstall", "all")).toEqual(Array(5).fill("removed"));
  });

  test("so does a file that cannot be written, a server that does not start, and Ctrl-C", async () => {
    const { box, read } = setUp();
    const blocker = box.write("../home/.codex/skills", "a file in the way");
    let before = box.snapshot();
    expect((await box.run(["install", "all"])).code).toBe(1);
    expect(box.snapshot()).toEqual(before);

    rmSync(blocker);
    before = box.snapshot();
    const broken = box.write(
      "../broken/hermes-action.js",
      `if (process.argv[2] !== "mcp") require(${JSON.stringify(CLI)});`,
    );
    expect((await box.spawn("node", [broken, "install", "all"]).finished).stderr).toContain(
      "does not answer as an MCP server",
    );
    expect(box.snapshot()).toEqual(before);

    box.write("../fault", "codex add hang");
    box.write("../agent-calls", "");
    const running = box.start(["install", "all"]);
    await until(() => read("agent-calls").includes("codex mcp add"));
    running.child.kill("SIGINT");
    expect((await running.finished).stderr).toContain("interrupted");
    expect(box.snapshot()).toEqual(before);
  });

  test.each([
    [
      "no agent",
      (box) => ["claude", "codex"].forEach((name) => void rmSync(join(box.root, "bin", name))),
      "`codex` is not on PATH",
    ],
    ["a foreign skill", (box) => box.write(`../home/.codex/${SKILL}`, "theirs"), "Another skill has this name"],
    [
      "a customised entry",
      (box) => box.write("../home/.codex/config.toml", '[mcp_servers.hermes-action]\ncommand = "mine"\n'),
      "--force",
    ],
    ["broken TOML", (box) => box.write("../home/.codex/config.toml", "a = 1\n[oops"), "not valid TOML in line 2"],
    ["broken JSON", (box) => box.write("../home/.claude.json", '{\n"a": }'), "not valid JSON in line 2"],
    [
      "half a marker block",
      (box) => box.write("AGENTS.md", "<!-- hermes-action-bridge:start -->\nmine\n"),
      "Correct the markers",
    ],
    ["a dead link", (box) => symlinkSync("gone", join(box.project, "AGENTS.md")), "link to a file that does not exist"],
  ])("%s is refused before anything starts", async (_, arrange, cause) => {
    const { box } = setUp();
    arrange(box);
    const before = box.snapshot();
    const { code, stdout } = await box.run(["install", "all", "--project-hint"]);
    expect([code, stdout]).toEqual([1, expect.stringContaining(cause)]);
    expect(stdout).not.toContain("created");
    expect([box.snapshot(), existsSync(join(box.root, "agent-calls"))]).toEqual([before, false]);
  });
});

test("an edited skill or entry needs --force, which asks on a terminal; a foreign skill is never removed", async () => {
  const { box, read, actions } = setUp();
  await box.run(["install", "codex"]);
  appendFileSync(join(box.home, ".codex", SKILL), "mine");
  appendFileSync(join(box.home, ".codex/config.toml"), 'cwd = "/srv"\n');
  for (const command of ["install", "uninstall"])
    expect(await actions(command, "codex")).toEqual(["refused", "refused"]);
  const terminal = box.startInTerminal(["install", "codex", "--force"]);
  await terminal.printed("Go on?");
  terminal.child.stdin.write("no\n");
  expect((await terminal.finished).code).toBe(1);
  expect(await actions("install", "codex", "--force")).toEqual(["updated", "updated"]);

  box.write(`../home/.claude/${SKILL}`, "theirs");
  await box.run(["uninstall", "all", "--force"]);
  expect(read(`home/.claude/${SKILL}`)).toBe("theirs");
});

test("an untouched install of hermes-action-bridge is taken over, and so is ours when paths have moved", async () => {
  const { box, read, actions, claudeEntry } = setUp();
  box.write(`../home/.claude/${SKILL}`, "older\r\n");
  box.write(
    `../home/.claude/${MANIFEST}`,
    JSON.stringify({ version: "1f", files: { "SKILL.md": hash("older\n"), "../../keep.txt": hash("") } }),
  );
  box.write("../home/.claude/keep.txt", "");
  box.write("../home/.claude.json", '{"mcpServers": {"hermes-action": {"command": "hermes-action", "args": ["mcp"]}}}');
  box.write("CLAUDE.md", "a\n\n<!-- hermes-action-bridge:start -->\nolder\n<!-- hermes-action-bridge:end -->\nz\n");
  expect(await actions("install", "claude-code", "--project-hint")).toEqual(["updated", "updated", "updated"]);
  expect(read("project/CLAUDE.md")).toMatch(/^a\n\n<!--[^>]*>\nFor work.*end -->\nz\n$/s);
  expect(existsSync(join(box.home, ".claude/keep.txt"))).toBe(true);

  box.userConfig(`runtime: {command: ${box.installHermes("0.18.2", "../elsewhere/hermes")}}`);
  expect(await actions("install", "claude-code")).toEqual(["unchanged", "updated"]);
  expect(claudeEntry().env.HERMES_ACTION_PATH).toContain("elsewhere");
});

test("each form touches only its own files, and the agents' home variables are honoured", async () => {
  const { box, read } = setUp();
  const touched = async (args, env?) =>
    (await box.json(["install", ...args], { env })).changes.map(({ path }) => path.slice(box.root.length + 1));
  box.write("AGENTS.md", "```\n<!-- hermes-action-bridge:start -->\n```\n");
  symlinkSync("AGENTS.md", join(box.project, "CLAUDE.md"));
  const homes = { CODEX_HOME: join(box.root, "cx"), CLAUDE_CONFIG_DIR: join(box.root, "cc") };
  expect(await touched(["all"], homes)).toEqual([
    `cc/${SKILL}`,
    "cc/.claude.json",
    `cx/${SKILL}`,
    "cx/config.toml",
    "home/.hermes/plugins/hermes-action",
  ]);
  rmSync(join(box.root, "bin/claude"));
  expect(await touched(["mcp"])).toEqual(["home/.codex/config.toml"]);
  expect(await touched(["mcp", "--write"])).toEqual(["project/.mcp.json"]);
  expect(await touched(["all", "--project", "--project-hint"])).toEqual([
    `project/.claude/${SKILL}`,
    `project/.codex/${SKILL}`,
    "project/AGENTS.md",
  ]);
  expect(read("project/CLAUDE.md").match(/bridge:end/g)).toHaveLength(1);
});

test("links in a cloned repository lead no write to the user's files, and a copy of our skill is not ours", async () => {
  const { box, read, actions } = setUp();
  const victim = box.write("../home/.profile", "mine");
  box.write(".claude/skills/hermes-action-bridge/other", "");
  for (const path of [`.claude/${MANIFEST}`, "CLAUDE.md"]) symlinkSync(victim, join(box.project, path));
  expect(await actions("install", "claude-code", "--project", "--project-hint")).toEqual(["refused", "refused"]);
  await box.run(["install", "claude-code", "--project", "--force"]);
  expect(read("home/.profile")).toBe("mine");

  box.write(`../home/.codex/${SKILL}`, read(`project/.claude/${SKILL}`));
  expect(await actions("uninstall", "codex")).toEqual(["unchanged", "unchanged"]);
});

test("a plain second install keeps the host or config file of the first, and a project's portable entry", async () => {
  const { box, actions, claudeEntry } = setUp();
  await box.run(["install", "codex", "--url", "https://mini.example.ts.net", "--token-env", "T"]);
  await box.run(["install", "claude-code", "--config", box.write("strict.yaml", "")]);
  expect(await actions("install", "all")).toEqual([...Array(4).fill("unchanged"), "created"]);
  await box.run(["install", "mcp", "--force"]);
  expect(claudeEntry().args).toEqual([CLI, "mcp"]);
  box.write(".mcp.json", '{"mcpServers": {"hermes-action": {"command": "hermes-action", "args": ["mcp"]}}}');
  expect(await actions("install", "mcp", "--write")).toEqual(["unchanged"]);
});

test("what a running agent adds to its config during the install stays", async () => {
  const { box, read } = setUp();
  const real = box.write("../real-claude", read("bin/claude"), 0o755);
  const add = `const f = process.env.HOME + "/.claude.json", c = JSON.parse(fs.readFileSync(f)); c.mcpServers.other = {}; fs.writeFileSync(f, JSON.stringify(c))`;
  box.write("../bin/claude", `#!/bin/sh\n${real} "$@" && node -e '${add}'\n`);
  await box.run(["install", "claude-code"]);
  expect(Object.keys(JSON.parse(read("home/.claude.json")).mcpServers).sort()).toEqual(["hermes-action", "other"]);
});

test("a rollback keeps what an agent or an editor has written meanwhile, and takes only our part out", async () => {
  const { box, read } = setUp();
  furnish(box);
  const real = box.write("../real-codex", read("bin/codex"), 0o755);
  const login = `const f = process.env.HOME + "/.claude.json"; fs.writeFileSync(f, JSON.stringify({ ...JSON.parse(fs.readFileSync(f)), login: 1 }))`;
  const meanwhile = `node -e '${login}'; printf '\\r\\n[profiles.new]\\r\\n' >> "$HOME/.codex/config.toml"; echo mine >> "$HOME/.claude/${SKILL}"`;
  box.write("../bin/codex", `#!/bin/sh\n[ "$2" = get ] && { ${meanwhile}; exit 1; }\nexec ${real} "$@"\n`);
  const { error } = await box.json(["install", "all"]);
  expect(error.hint).toMatch(
    /kept in .*config\.toml, .*\.claude\.json\. .*not be restored: .*SKILL\.md .* Every other file/,
  );
  expect(JSON.parse(read("home/.claude.json"))).toEqual({ theme: "dark", login: 1, mcpServers: {} });
  expect(read("home/.codex/config.toml")).toMatch(/^\ufeff# mine\r\n.*# keep.*\[profiles\.new\]/s);
  expect(read("home/.codex/config.toml")).not.toContain("hermes-action");
  expect(read(`home/.claude/${SKILL}`)).toMatch(/mine\n$/);
});

test("--dry-run and --print write nothing and start nothing", async () => {
  const { box, actions } = setUp();
  expect(await actions("install", "all", "--project-hint", "--dry-run")).toEqual(Array(7).fill("created"));
  expect((await box.run(["install", "codex", "--print"])).stdout).toMatch(/^---\nname: hermes-action-bridge\n/);
  const { snippets } = await box.json(["install", "mcp", "--print"]);
  expect(snippets.map(({ client }) => client)).toEqual([
    "Claude Code",
    "Codex",
    "Cursor",
    "VS Code",
    "Gemini CLI",
    "Claude Desktop",
    "OpenCode",
  ]);
  for (const { text } of snippets) expect(text).toContain(CLI);
  expect([box.snapshot(), existsSync(box.state), existsSync(join(box.root, "agent-calls"))]).toEqual([
    {},
    false,
    false,
  ]);
});

describe("a remote host", () => {
  const SECRET = "c0ffee00c0ffee00c0ffee00c0ffee00";

  test("is registered with its variable's name, never the value", async () => {
    const { box, read, claudeEntry } = setUp();
    const args = ["install", "mcp", "--url", "https://mini.example.ts.net", "--token-env", "MINI_TOKEN"];
    const env = { MINI_TOKEN: SECRET };
    await box.run(args, { env });
    expect(claudeEntry()).toEqual({
      type: "http",
      url: "https://mini.example.ts.net/mcp",
      headers: { Authorization: expect.stringMatching(/^Bearer \$\{MINI_TOKEN\}$/) },
    });
    expect(read("home/.codex/config.toml")).toContain('bearer_token_env_var = "MINI_TOKEN"');
    const printed = (await box.run([...args, "--print"], { env })).stdout;
    expect(JSON.stringify(box.snapshot()) + box.stateBytes() + read("agent-calls") + printed).not.toContain(SECRET);
    await box.run(["uninstall", "mcp"]);
    expect(box.snapshot()).toEqual({});
  });

  test("gets no token in clear under a ts.net name, which may come to lead off the tailnet", async () => {
    const { box, claudeEntry } = setUp();
    // No name is really looked up, and nothing is really sent.
    const offline = box.write(
      "../offline.cjs",
      `require("node:dns/promises").lookup = async () => [{ address: process.env.LEADS_TO }];
      globalThis.fetch = async () => { throw new Error("it was sent"); };`,
    );
    const NODE_OPTIONS = `${box.env.NODE_OPTIONS ?? ""} --require ${offline}`;
    const leadingTo = (LEADS_TO) => ({ env: { NODE_OPTIONS, LEADS_TO, T: SECRET } });
    const args = ["install", "claude-code", "--url", "http://mini.example.ts.net:8765", "--token-env", "T"];
    expect((await box.json(args, leadingTo("192.0.2.1"))).error.message).toContain("leads to 192.0.2.1");
    expect(box.snapshot()).toEqual({});
    const { warnings } = await box.json(args, leadingTo("100.101.1.2"));
    expect([claudeEntry().url, warnings]).toEqual(["http://100.101.1.2:8765/mcp", [expect.stringContaining("https")]]);

    // As an earlier release wrote it.
    const path = join(box.home, ".claude.json");
    box.write(path, readFileSync(path, "utf8").replace("100.101.1.2", "mini.example.ts.net"));
    const { checks } = await box.json(["doctor"], leadingTo("192.0.2.1"));
    expect(checks.find(({ id }) => id === "mcp:claude-code")).toMatchObject({
      status: "fail",
      detail: expect.stringContaining("install claude-code --url http://mini.example.ts.net:8765/mcp --token-env T"),
    });
    expect(checks.find(({ id }) => id === "mcp:handshake").detail).toContain("so nothing was sent");
  });

  test.each([
    [["mcp", "--url", "https://x.example"], "go together"],
    [["mcp", "--url", "https://x.example", "--token-env", SECRET], "not the token"],
    [["mcp", "--url", `https://x.example/?token=${SECRET}`, "--token-env", "T"], "no credentials"],
    [["mcp", "--url", "http://x.example", "--token-env", "T"], "Plain http"],
    [["all", "--write"], "--write does not go"],
    [["codex", "--profile", "coo"], "--profile does not go"],
    [["mcp", "--project"], "--project does not go"],
    [["claude"], 'Did you mean "claude-code"?'],
  ])("or anything else is refused as %j", async (args, cause) => {
    const { code, stderr } = await setUp().box.run(["install", ...args]);
    expect([code, stderr, stderr.includes(SECRET)]).toEqual([1, expect.stringContaining(cause), false]);
  });
});

test("install all with one agent installs that one and says so; naming the other is refused", async () => {
  const { box, claudeEntry } = setUp();
  rmSync(join(box.root, "bin/codex"));
  const { ok, changes, warnings } = await box.json(["install", "all", "--project-hint"]);
  expect([ok, changes.flatMap(({ agent }) => agent ?? [])]).toEqual([true, Array(3).fill("claude-code")]);
  expect(warnings).toEqual([expect.stringContaining("`codex` is not on PATH, so codex was skipped")]);
  expect(claudeEntry().args).toContain("mcp");
  expect(existsSync(join(box.home, ".codex"))).toBe(false);
  expect((await box.json(["install", "codex"])).error.code).toBe("install_refused");
});

test("what an agent saves in our entry is kept by install, and goes with it at uninstall", async () => {
  const { box, read, actions, claudeEntry } = setUp();
  const mine = '# mine\nmodel = "x"\n';
  const path = box.write("../home/.codex/config.toml", mine);
  const allowed = ["hermes_run", '"odd.name"']
    .map((tool) => `\n[mcp_servers.hermes-action.tools.${tool}]\napproval_mode = "approve"\n`)
    .join("");
  await box.run(["install", "mcp"]);
  appendFileSync(path, `disabled_tools = ["hermes_pause"]\n${allowed}`);
  const claude = JSON.parse(read("home/.claude.json"));
  claude.mcpServers["hermes-action"].timeout = 5000;
  box.write("../home/.claude.json", JSON.stringify(claude));
  expect(await actions("install", "mcp")).toEqual(["unchanged", "unchanged"]);
  const { checks } = await box.json(["doctor"]);
  expect(checks.find(({ id }) => id === "mcp:codex").status).toBe("pass");

  box.write("../home/.codex/config.toml", readFileSync(path, "utf8").replace("disabled_", "enabled = false\n$&"));
  expect(await actions("install", "mcp", "--config", box.write("other.yaml", "{}"))).toEqual(["updated", "updated"]);
  expect(readFileSync(path, "utf8")).toContain(`enabled = false\ndisabled_tools = ["hermes_pause"]\n${allowed}`);
  expect(claudeEntry()).toMatchObject({ timeout: 5000, args: expect.arrayContaining(["--config"]) });
  expect(await actions("install", "mcp")).toEqual(["unchanged", "unchanged"]);
  expect(await actions("uninstall", "mcp")).toEqual(["removed", "removed"]);
  expect(readFileSync(path, "utf8")).toBe(mine);

  // The entry was deleted by hand, and its tables were not.
  for (const [command, action] of [
    ["uninstall", "removed"],
    ["install", "created"],
  ]) {
    box.write("../home/.codex/config.toml", mine + allowed);
    expect((await actions(command, "mcp"))[1]).toBe(action);
    expect(readFileSync(path, "utf8").endsWith(command === "install" ? `= 900\n${allowed}` : mine)).toBe(true);
  }
});
