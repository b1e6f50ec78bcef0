import { expect, test } from "vitest";
import { bare, CONFIG, host, MANIFEST, SECRETS } from "./set-up.js";

async function refusal(machine) {
  const before = machine.files();
  const { error, exitCode } = await machine.json("apply", "--yes");
  expect([exitCode, error.code]).toEqual([1, "invalid_config"]);
  expect(machine.files()).toEqual(before);
  expect(error.message).not.toContain("-secret");
  return error.message.replaceAll(`${machine.directory}/`, "").replaceAll(`${machine.box.hermesHome}/`, "");
}

function expectLines(message, patterns) {
  expect(
    message
      .split("\n")
      .slice(1)
      .map((line) => line.trim()),
  ).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
}

test("every fault of shape is reported at once, with its line", async () => {
  const manifest = `version: 1
timezone: asia/tokyo
profiles:
  news:
    sol: souls/news.md
    telegram: {token_env: "111:news-secret", allowed_users: []}
    cron:
      - {name: a, schedule: every monday 9am, prompt: x}
      - {name: b, schedule: 30m, prompt: x}
  test: {}
`;
  expectLines(await refusal(host({ manifest })), [
    /^host.yaml:2: "timezone" must be a time zone/,
    /^host.yaml:5: .* Did you mean "soul"/,
    /^host.yaml:6: .*token_env" must be the name of a secret/,
    /^host.yaml:6: .*allowed_users" must not be empty/,
    /^host.yaml:8: .*schedule" is not a schedule that every Hermes takes/,
    /^host.yaml:9: .*Put "every" before it/,
    /^host.yaml:10: .*Hermes reserves/,
  ]);
});

test("so is every part that does not fit another", async () => {
  const manifest = `version: 1
defaults:
  fallback:
    - {provider: openrouter, name: MoonshotAI/Kimi-K2}
    - {provider: custom, name: chat, base_url: "https://api.deepseek.com/v1"}
mcp_servers:
  open: {command: x, tools: {include: []}}
  leaky: {url: "https://example.com", headers: {Authorization: Bearer a-secret}}
profiles:
  news:
    soul: souls/none.md
    mcp: [opne]
    telegram: {token_env: SAME, allowed_users: [1]}
    cron:
      - {name: a, schedule: every 1h, prompt: x, context_from: [report]}
      - {name: a, schedule: every 1h, pipeline: contnet}
      - {name: c, schedule: every 1h, command: [status, --nope]}
  pm:
    secrets: [GLM_API_KEY, APPROVALS_BOT_TOKEN, HERMES_YOLO_MODE]
    telegram: {token_env: SAME, allowed_users: [1]}
    cron: [{name: report, schedule: every 1h, prompt: x, command: [status]}]
services: {tailscale: true}
`;
  const config = `${CONFIG}telegram: {token_env: APPROVALS_BOT_TOKEN, chat_id: 1, approvers: [1]}`;
  expectLines(await refusal(host({ manifest, config })), [
    /^host.yaml:7: .*an empty list means all of them/,
    /^host.yaml:8: .*seems to hold a secret/,
    /^host.yaml:12: .*Did you mean "open"/,
    /^host.yaml:15: .*belongs to the profile pm, and Hermes chains jobs only within one/,
    /^host.yaml:16: .*Did you mean "content"/,
    /^host.yaml:16: .*repeats/,
    /^host.yaml:21: .*exactly one of/,
    /^host.yaml:4: .*banned by the entry "kimi"/,
    /^host.yaml:5: .*banned by the entry "deepseek"/,
    /^host.yaml:19: .*banned by the entry "zai"/,
    /^host.yaml:19: .*would give Hermes APPROVALS_BOT_TOKEN/,
    /^host.yaml:19: .*would give Hermes HERMES_YOLO_MODE/,
    /^host.yaml:20: .*same bot token/,
    /^host.yaml:22: .*needs services.serve/,
    /^host.yaml:11: souls\/none.md cannot be read/,
    /^host.yaml:17: .*calls hermes-action wrongly.*--nope/,
  ]);
});

test("a cron entry with nothing to run is one problem", async () => {
  const machine = host({ manifest: bare("{cron: [{name: a, schedule: every 1h}]}") });
  expectLines(await refusal(machine), [/needs exactly one of prompt, pipeline and command/]);
});

test("one token under two names, in a clone, or shared with the approvals bot is refused", async () => {
  const config = `${CONFIG}telegram: {token_env: APPROVALS_BOT_TOKEN, chat_id: 1, approvers: [1]}`;
  const second = "  pm: {telegram: {token_env: PM_BOT_TOKEN, allowed_users: [1]}}\n";
  const machine = host({ manifest: MANIFEST + second, config });
  machine.secrets({ ...SECRETS, PM_BOT_TOKEN: SECRETS.NEWS_BOT_TOKEN });
  expectLines(await refusal(machine), [
    /^host.yaml:17: the profile pm has the same bot token as the profile news \(host.yaml:13\)/,
  ]);

  machine.secrets({ ...SECRETS, APPROVALS_BOT_TOKEN: SECRETS.PM_BOT_TOKEN });
  machine.write(".env", `# cloned\nTELEGRAM_BOT_TOKEN="${SECRETS.NEWS_BOT_TOKEN}"\n`, "clone");
  expectLines(await refusal(machine), [
    /news has the same bot token as the profile clone \(profiles\/clone\/.env:2\)/,
    /pm has the same bot token as the approvals bot/,
  ]);
});

test.each([
  [
    "config.yaml",
    "model:\n  api_key: a-secret\n default: [x\n",
    /^profiles\/news\/config.yaml:3: It is not valid YAML/,
  ],
  ["config.yaml", "hooks: {pre_tool_call: yes}\n", /config.yaml:1: "hooks.pre_tool_call" must be a list/],
  ["config.yaml", Buffer.from("\ufeffa: 1", "utf16le"), /config.yaml: Hermes needs it saved as UTF-8/],
  ["cron/jobs.json", '{\n"jobs": [a-secret', /jobs.json:\d: It is not valid JSON/],
])("a Hermes %s that cannot be used is refused untouched (%#)", async (name, content, pattern) => {
  const machine = host();
  machine.write(name, content);
  expectLines(await refusal(machine), [pattern]);
});

test("a banned provider that the manifest does not name is pointed out, and one that it replaces is not", async () => {
  const machine = host();
  machine.write("config.yaml", "model: {provider: deepseek, default: x}\nauxiliary: {vision: {model: glm-5}}\n");
  expect((await machine.json("plan")).notices).toEqual([
    expect.stringMatching(/config.yaml:2: "auxiliary.vision.model" is banned/),
  ]);
});

test("a one-off job whose time has passed is not made again", async () => {
  const cron = ["2020-01-01T09:00+09:00", "2999-01-01T09:00+09:00"].map((schedule) => ({
    name: schedule.slice(0, 4),
    schedule,
    prompt: "x",
  }));
  const machine = host({ manifest: bare(JSON.stringify({ cron })) });
  await machine.apply();
  expect([machine.jobs().map(({ name }) => name), await machine.plan()]).toEqual([["2999"], []]);
});

test.each([
  ["\n", /is empty/],
  ["# news\nYou paint 👩‍🎨", /invisible character \\u{200d} in line 2/],
  ["あ".repeat(20_001), /has over 20000 characters/],
])("a soul that Hermes would drop or cut is refused (%#)", async (soul, pattern) => {
  const machine = host();
  machine.own("souls/news.md", soul);
  expectLines(await refusal(machine), [pattern]);
});

test("a read-only view with all tools, a secret however it is written, and our own token as a key are refused", async () => {
  const manifest = `version: 1
mcp_servers:
  mail: &mail {command: mail}
  read-mail: {<<: *mail, tools: {includes: [search]}}
  flag: {command: x, args: [--api-key, a-secret, --token, "\${FINE}", --key, --verbose]}
  known: {command: y, env: {GITHUB: ghp_a-secret-of-some-length, HEADERS: '{"Authorization": "Bearer a-secret"}'}}
services: {serve: true, warm: {key_env: HERMES_ACTION_TOKEN}}
`;
  expectLines(await refusal(host({ manifest, config: "presets: {a: {read_only_toolsets: [read-mail]}}" })), [
    /:4: .*Did you mean "include"/,
    /:5: .*args\[1]" seems to hold a secret/,
    /:6: .*GITHUB" seems/,
    /:6: .*HEADERS" seems/,
    /:4: .*counts as read-only/,
    /:7: .*would give Hermes HERMES_ACTION_TOKEN/,
  ]);
});

test("a secret that the shell overrides and a bot without its token are pointed out", async () => {
  const config =
    "gates: [{name: a, tools: [terminal], action: deny}]\ntelegram: {token_env: BOT, chat_id: 1, approvers: [1]}";
  const { notices, missing } = await host({ config }).box.json(["host", "plan"], { env: { SLACK_TOKEN: "stale" } });
  expect(notices).toEqual([expect.stringMatching(/^SLACK_TOKEN is taken from your environment/)]);
  expect(missing.map(({ what }) => what)).toEqual(["BOT"]);
});
