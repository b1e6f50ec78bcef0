/** @module-tag slow */
import { readdirSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { isAlive, kill, processesWith, until } from "@hermes-action/fixtures";
import { expect, test } from "vitest";
import { bare, CONFIG, host, MANIFEST, SECRETS } from "./set-up.js";

const notPassing = (checks) =>
  Object.fromEntries(Object.entries(checks).filter(([, line]) => !line.startsWith("pass")));
const matching = (patterns) =>
  Object.fromEntries(Object.entries(patterns).map(([id, pattern]) => [id, expect.stringMatching(pattern)]));

async function commissioned(options) {
  const manifest = `${MANIFEST}    programs: [codex]\n    terminal: {home_mode: real}\nservices: {gateway: true, watch: true}\n`;
  const machine = host({ manifest, config: `${CONFIG}vault: {path: ~/vault}`, ...options });
  machine.box.write(
    join(machine.box.root, "bin/codex"),
    '#!/bin/sh\n[ "$*" = "login status" ] && [ -e "$HOME/logged-in" ]\n',
    0o755,
  );
  for (const name of ["logged-in", "vault/note.md"]) machine.box.write(join(machine.box.home, name), "");
  await machine.apply();
  machine.write("auth.json", JSON.stringify({ providers: { "xai-oauth": { token: "x" } } }));
  return machine;
}

test.each([
  [
    "darwin",
    {
      power: /^fail: The Mac goes to sleep. It stays off .*sudo pmset -a sleep 0 autorestart 1/,
      boot: /^fail: .*log in automatically/,
      ssh: /^fail: .*Remote Login/,
    },
  ],
  ["linux", { power: /^warn: .*sudo systemctl mask/, boot: /^fail: .*enable-linger/, ssh: /^fail: No SSH server/ }],
])("on %s a commissioned host passes, and each fault is found with its fix", async (platform, system) => {
  const machine = await commissioned({ platform });
  const before = machine.files();
  expect(notPassing(await machine.verify())).toEqual({});
  expect(machine.files()).toEqual(before);

  const services = Object.entries(machine.system.read().services).map(([id, service]) => [
    id,
    { ...service, running: !id.includes("watch") },
  ]);
  machine.system.set({
    sleeps: true,
    noSsh: true,
    needsLogin: true,
    services: Object.fromEntries(services),
    serve: { AllowFunnel: { "a.ts.net:8443": true } },
  });
  for (const path of [machine.path("auth.json"), join(machine.box.home, "logged-in"), join(machine.box.home, "vault")])
    rmSync(path, { recursive: true });
  machine.write(
    ".env",
    `TELEGRAM_BOT_TOKEN=${SECRETS.NEWS_BOT_TOKEN}\nGATEWAY_ALLOW_ALL_USERS=true\nDEEPSEEK_API_KEY=a-secret\n`,
    "clone",
  );
  machine.write(
    "cron/jobs.json",
    JSON.stringify({ jobs: [{ id: "a", name: "cheap", model: "z-ai/glm-5" }] }, null, 1),
    "clone",
  );
  machine.write("config.yaml", "a: [", "broken");
  machine.write("memories/MEMORY.md", "記".repeat(2000));
  machine.write(
    "gateway_state.json",
    JSON.stringify({ platforms: { telegram: { state: "fatal", error_message: "Conflict" } } }),
  );
  utimesSync(machine.path("cron/.tick.lock"), 1, 1);

  const checks = notPassing(await machine.verify());
  expect(checks).toEqual(
    matching({
      ...system,
      drift: /^fail: .*\n.*same bot token/,
      "files:broken": /^fail: .*config.yaml:1: It is not valid YAML/,
      "gate:clone": /^warn: Its calls get past the gates/,
      "login:news": /^fail: grok-4.3 .*hermes -p news auth add xai-oauth --no-browser$/,
      "gateway:news": /^fail: Its bot is fatal: Conflict/,
      "cron:news": /^warn: The ticker has not run yet/,
      "codex:news": /^fail: It is not logged in. Run: codex login/,
      banned: /^fail: .*clone\/.env:3: DEEPSEEK_API_KEY is banned.*\n.*jobs.json:6: The model of the cron job "cheap"/,
      tokens: /^fail: .*news has the same bot token as the profile clone/,
      "allow-lists": /^fail: .*:2: GATEWAY_ALLOW_ALL_USERS lets anybody.*\n.*has no list of users/,
      memory: /^warn: .*has 2000 of 2200 characters/,
      vault: /^fail: .*ENOENT/,
      "service:watch": /^fail: .* is not running/,
      tailscale: /^fail: .*tailscale funnel --https=8443 off/,
    }),
  );
  expect(JSON.stringify(checks)).not.toContain("-secret");
  expect(machine.system.calls().join()).not.toMatch(/sudo|pmset -a|enable-linger|tailscale funnel/);
});

test("a dead gateway, a stalled ticker, and 0.14's separate HOME are found", async () => {
  const machine = await commissioned({ version: "0.14.0" });
  for (const name of ["cron/.tick.lock", "gateway.pid"]) utimesSync(machine.path(name), 1, 1);
  machine.write("gateway_state.json", "{}");
  expect(notPassing(await machine.verify())).toEqual(
    matching({
      "gateway:news": /^fail: Its bot has not started/,
      "cron:news": /^fail: The ticker has not run for/,
      "codex:news": /Run: HOME=\S+profiles\/news\/home codex login/,
    }),
  );
  const { pid } = JSON.parse(machine.read("gateway.pid"));
  machine.write(
    "gateway.pid",
    JSON.stringify({ pid: (await machine.box.spawn("/bin/sh", ["-c", "echo $$"]).finished).stdout * 1 }),
  );
  kill(pid);
  await until(() => !isAlive(pid));
  const { code, stdout } = await machine.run("verify");
  expect([code, stdout]).toEqual([1, expect.stringContaining("[FAIL] gateway:news: It is not running")]);
});

test("the hook is really run: one that is not accepted, always passes, or only fails is found", async () => {
  const machine = host({ manifest: bare("{}", "  pm: {}\n  dev: {}\n  safe: {toolsets: {cli: [web]}}") });
  await machine.apply();
  const edit = (profile, from, to) =>
    machine.write("config.yaml", machine.read("config.yaml", profile).replace(from, to), profile);
  edit("news", "hooks_auto_accept: true", "hooks_auto_accept: false");
  edit("pm", "/bin/sh -c ", "echo {} # ");
  machine.write(".env", `${machine.read(".env", "safe")}HERMES_SAFE_MODE=1\n`, "safe");
  edit("dev", "hermes-action.js", "moved.js");
  expect(await machine.verify()).toMatchObject(
    matching({
      drift: /^fail: .*news: config.yaml hooks_auto_accept; pm: config.yaml gate hook/,
      "gate:default": /^pass/,
      "gate:safe": /^fail: .*HERMES_SAFE_MODE/,
      web: /^warn: safe cannot read web pages/,
      "gate:news": /^fail: .*hooks_auto_accept/,
      "gate:pm": /^fail: .*It said: {}/,
      "gate:dev": /^fail: .*gate failed or did not answer/,
    }),
  );
});

test("a gateway that we do not run is not restarted, and fails until its owner has", async () => {
  const machine = host({ manifest: bare("{telegram: {token_env: NEWS_BOT_TOKEN, allowed_users: [1]}}") });
  const gateway = JSON.stringify({ pid: machine.box.spawn("sleep", ["600"]).child.pid });
  machine.write("gateway.pid", gateway);
  expect((await machine.apply()).notices).toEqual([expect.stringContaining("hermes -p news gateway restart")]);
  expect((await machine.verify())["gateway:news"]).toMatch(/^fail: It started before the last apply/);
  machine.write("gateway.pid", gateway);
  expect((await machine.verify())["gateway:news"]).toMatch(/^warn: Its bot has not connected yet/);
});

test("--probe calls each fallback once, on its own, and only then", async () => {
  const machine = host({ manifest: `${MANIFEST.replace("gpt-5.4", "broken-gpt")}  pm: {}\n` });
  await machine.apply();
  const log = join(machine.box.root, "chats");
  const hermes = machine.standIn;
  machine.box.write(
    hermes,
    readFileSync(hermes, "utf8").replace(
      "\n",
      `\ncase " $* " in *" chat "*) printf '%s,%s,%s\\n' "$ANTHROPIC_API_KEY" "$OPENAI_API_KEY" "$(/bin/cat "$HERMES_HOME/config.yaml")" >>"${log}";; esac\n`,
    ),
  );
  expect(Object.keys(await machine.verify()).join()).not.toContain("probe");
  expect(await machine.verify("--probe")).toMatchObject(
    matching({
      "probe:claude-sonnet-4-6": /^pass: It answers, for news, pm/,
      "probe:broken-gpt": /^fail: .*HTTP 401.*\n.*OPENAI_API_KEY/,
    }),
  );
  expect(readFileSync(log, "utf8").trim().split("\n")).toEqual([
    'sk-ant-secret,,{"model":{"provider":"anthropic","default":"claude-sonnet-4-6"},"security":{"tirith_enabled":false}}',
    ',sk-openai-secret,{"model":{"provider":"openai-api","default":"broken-gpt"},"security":{"tirith_enabled":false}}',
  ]);
});

test("--probe leaves no daemon with a key running, whether the model answers or we are killed", async () => {
  const machine = host({ version: "0.23.4", manifest: MANIFEST.replace("gpt-5.4", "broken-gpt") });
  await machine.apply();
  const scratch = machine.box.env.TMPDIR;
  const left = () => [...processesWith(`HERMES_HOME=${scratch}`), ...readdirSync(scratch)];
  expect(await machine.verify("--probe")).toMatchObject(
    matching({ "probe:claude-sonnet-4-6": /^pass/, "probe:broken-gpt": /^fail/ }),
  );
  expect(left()).toEqual([]);

  const hang = `#!/bin/sh\ncase " $* " in *" chat "*) sleep 600 & : >"$HERMES_HOME/../asked"; wait;; esac\n`;
  machine.box.write(machine.standIn, hang + readFileSync(machine.standIn, "utf8"));
  const { child } = machine.start("verify", "--probe");
  await until(() => left().includes("asked"));
  child.kill("SIGKILL");
  await until(() => left().join() === "asked");
});

test("an allow gate that lets a known action through is named, unless it names that action", async () => {
  const config = `gates:
  - {name: read-gmail, server: gmail, tools: ["get*", draft_email], action: allow}
  - {name: pages, server: playwright, tools: [browser_navigate, browser_snapshot], action: allow}`;
  const servers = "mcp_servers: {gmail: {command: node}, playwright: {command: node, args: [b]}}";
  const machine = host({ config, manifest: bare("{mcp: [gmail, playwright]}", servers) });
  expect((await machine.verify())["allow-gates"]).toMatch(
    /^warn: .*"read-gmail".*: get_or_create_label\. .*\n.*"pages".*: browser_snapshot with any filename, browser_navigate with any url\./,
  );
});

test("a manifest that cannot be read is a failed check", async () => {
  expect(await host({ manifest: "version: 2" }).verify()).toEqual(
    matching({ manifest: /^fail: .*\n.*needs a newer hermes-action/ }),
  );
});

test("warm plans need the root profile's gateway and its own login, whatever the defaults", async () => {
  const machine = host({
    manifest: "version: 1\ndefaults: {model: {provider: xai, name: other}}\nservices: {warm: true}",
  });
  machine.write("config.yaml", "model: {provider: xai-oauth, default: grok}", "default");
  await machine.apply();
  expect(notPassing(await machine.verify())).toEqual(
    matching({
      "gateway:default": /^fail: .*Name services.gateway/,
      "login:default": /^fail: grok .*-p default auth add xai-oauth --no-browser$/,
    }),
  );
});
