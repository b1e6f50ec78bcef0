import { randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { installSystem } from "@hermes-action/fixtures/host";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect } from "vitest";
import { parse } from "yaml";

export const SECRETS = {
  NEWS_BOT_TOKEN: "111:news-secret",
  PM_BOT_TOKEN: "222:pm-secret",
  SLACK_TOKEN: "xoxb-secret",
  ANTHROPIC_API_KEY: "sk-ant-secret",
  OPENAI_API_KEY: "sk-openai-secret",
  HERMES_ACTION_TOKEN: "serve-secret-".repeat(4),
  HERMES_API_KEY: "warm-secret-".repeat(3),
};

export const CONFIG = `
policy: {banned_providers: [deepseek, kimi, zai]}
gates: [{name: refunds, server: stripe, tools: ["*refund*"], action: deny}, {name: slack, server: slack, tools: ["*"], action: approve}]
pipelines: {content: {steps: [{name: write, prompt: Write.}]}}
`;

export const MANIFEST = `version: 1
defaults:
  model: {provider: xai-oauth, name: grok-4.3}
  fallback:
    - {provider: anthropic, name: claude-sonnet-4-6}
    - {provider: openai, name: gpt-5.4}
mcp_servers:
  slack: {url: "https://mcp.example.com/slack", headers: {Authorization: "Bearer \${SLACK_TOKEN}"}}
profiles:
  news:
    soul: souls/news.md
    mcp: [slack]
    telegram: {token_env: NEWS_BOT_TOKEN, allowed_users: [123, 456]}
    cron:
      - {name: digest, schedule: "0 6 * * *", prompt: Write the digest., deliver: telegram}
      - {name: follow-up, schedule: every 2h, prompt: What changed?, context_from: [digest]}
`;

export const bare = (profile, more = "") => `version: 1\nprofiles:\n  news: ${profile}\n${more}`;

/** Below the ports that the system hands out, so that no other test's connection takes it meanwhile. */
export async function freePort() {
  const port = randomInt(10_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  const isFree = await once(server, "listening").catch(() => false);
  if (!isFree) return freePort();
  await once(server.close(), "close");
  return port;
}

/** Every host command asks for Hermes' version. A shell answers that, which spares starting Node for it. */
function answerVersionQuickly(box, version) {
  const standIn = box.installHermes(version, join(box.root, "hermes-stand-in"));
  const script = `#!/bin/sh\n[ "$*" = --version ] || exec "${standIn}" "$@"\necho "Hermes Agent v${version}"\n`;
  box.write(join(box.root, "bin", "hermes"), script, 0o755);
  return standIn;
}

/** A machine with a stand-in Hermes and system, and a host's files. */
export function host({ version = "0.18.2", platform = "linux", manifest = MANIFEST, config = CONFIG } = {}) {
  const box = sandbox("none");
  const directory = join(box.home, ".config", "hermes-action");
  const own = (name, content, mode) => box.write(join(directory, name), content, mode);
  const path = (name, profile = "news") =>
    join(box.hermesHome, profile === "default" ? "" : `profiles/${profile}`, name);
  const read = (name, profile) =>
    existsSync(path(name, profile)) ? readFileSync(path(name, profile), "utf8") : undefined;
  const words = (args) => ["host", ...args, "--platform", platform];
  const secrets = (values) =>
    own(
      "secrets.env",
      Object.entries(values)
        .map((pair) => `${pair.join("=")}\n`)
        .join(""),
      0o600,
    );
  if (manifest) {
    own("host.yaml", manifest);
    own("config.yaml", config);
    own("souls/news.md", "You are news.\n");
  }
  secrets(SECRETS);
  return {
    box,
    standIn: answerVersionQuickly(box, version),
    directory,
    own,
    path,
    read,
    secrets,
    system: installSystem(box, platform),
    write: (name, content, profile, mode) => box.write(path(name, profile), content, mode),
    config: (profile) => parse(read("config.yaml", profile), { version: "1.1" }),
    jobs: (profile) => JSON.parse(read("cron/jobs.json", profile)).jobs,
    run: (...args) => box.run(words(args)),
    start: (...args) => box.start(words(args)),
    json: (...args) => box.json(words(args)),
    /** "action target" of each planned change. */
    plan: async (...args) =>
      (await box.json(words(["plan", ...args]))).changes.map(({ action, target }) => `${action} ${target}`),
    async apply(...args) {
      const result = await box.json(words(["apply", "--yes", ...args]));
      expect(result.error ?? result.changes.filter(({ status }) => status === "failed")).toEqual([]);
      return result;
    },
    async verify(...args) {
      const { checks } = await box.json(words(["verify", ...args]));
      return Object.fromEntries(checks.map(({ id, status, detail }) => [id, `${status}: ${detail}`]));
    },
    /** Every file of the home with its mode, but the stand-in's own notes. */
    files() {
      const names = readdirSync(box.home, { recursive: true }).filter(
        (name) => !/ledger\.jsonl$|host\.lock$/.test(name),
      );
      const describe = (name) => [
        name,
        `${lstatSync(join(box.home, name)).mode} ${readFileSync(join(box.home, name), "utf8")}`,
      ];
      return Object.fromEntries(names.filter((name) => lstatSync(join(box.home, name)).isFile()).map(describe));
    },
  };
}
