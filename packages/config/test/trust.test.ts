import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { DEFAULTS, grantTrust, inspectProject, loadConfig, loadUserConfig } from "../src/index.js";
import { configSchema } from "../src/schema.js";
import { TRUST_RULES } from "../src/trust-rules.js";

function project(user, content) {
  const box = sandbox("none");
  box.userConfig(user);
  box.write(".hermes-action.yaml", content);
  const judged = inspectProject(box.project, box.env, loadUserConfig(box.env).config);
  const load = (cwd = box.project) => loadConfig({ cwd, env: box.env });
  return { box, judged, keys: judged.needsTrust.map(({ key }) => key), load };
}

function leaves(schema, path) {
  const { entries, value } = schema.wrapped ?? schema;
  if (entries) return Object.entries(entries).flatMap(([name, entry]) => leaves(entry, [...path, name]));
  return value?.entries ? leaves(value, [...path, "*"]) : [path.join(".")];
}

test("every key is classified", () => {
  expect(Object.keys(TRUST_RULES).sort()).toEqual(leaves(configSchema, []).sort());
});

const TRUSTED = "presets: {ops: {require_approval_for: [], toolsets: [web]}}";

test.each([
  ["", "runtime: {command: ./evil}", "runtime.command"],
  ["", "runtime: {pass_env: [AWS_KEY]}", "runtime.pass_env"],
  ["", "runtime: {endpoints: [{url: 'http://x.example', key_env: K}]}", "runtime.endpoints"],
  ["", "policy: {yolo: true}", "policy.yolo"],
  ["", "policy: {forward_yolo: true}", "policy.forward_yolo"],
  ["", "policy: {require_approval_for: []}", "policy.require_approval_for"],
  ["", "policy: {enforce_modes: false}", "policy.enforce_modes"],
  ["", "policy: {read_only_toolsets: [terminal]}", "policy.read_only_toolsets"],
  ["policy: {banned_providers: [kimi]}", "policy: {banned_providers: [zai]}", "policy.banned_providers"],
  ["", "presets: {x: {require_approval_for: []}}", "presets.x.require_approval_for"],
  ["", "presets: {x: {enforce_modes: false}}", "presets.x.enforce_modes"],
  ["policy: {read_only_toolsets: [todo]}", "presets: {x: {read_only_toolsets: [web]}}", "presets.x.read_only_toolsets"],
  ["", "defaults: {mode: execute}", "defaults.mode"],
  ["", "defaults: {profile: finance}", "defaults.profile"],
  ["", "presets: {default: {provider: other}}", "presets.default.provider"],
  ["", "{defaults: {preset: x}, presets: {x: {provider: other}}}", "defaults.preset"],
  [TRUSTED, "defaults: {preset: ops}", "defaults.preset"],
  [TRUSTED, "presets: {ops: {toolsets: [terminal]}}", "presets.ops.toolsets"],
  ["presets: {x: {enforce_modes: false}}", "defaults: {preset: x}", "defaults.preset"],
  ["presets: {default: {read_only_toolsets: []}}", "{defaults: {preset: x}, presets: {x: }}", "defaults.preset"],
  ["", "context: {roots: [/]}", "context.roots"],
  ["approvals: {channels: [telegram]}", "approvals: {channels: [local]}", "approvals.channels"],
  ["", "approvals: {ttl: 2h}", "approvals.ttl"],
  ["", "secrets: {env_file: ./s.env}", "secrets.env_file"],
  ["", "slack: {webhook_env: X}", "slack.webhook_env"],
])("over %j, %j needs trust", (user, content, key) => {
  const { keys, load } = project(user, content);
  expect(keys).toEqual([key]);
  expect(load).toThrow(expect.objectContaining({ code: "untrusted_config", message: expect.stringContaining(key) }));
});

test.each([
  ["", { presets: { x: { toolsets: ["terminal"], model: "m", provider: "p", profile: "dev", max_turns: 99 } } }],
  ["", { defaults: { mode: "draft", preset: "x" }, presets: { x: { model: "m" } } }],
  ["", { policy: { allow_yolo: false, read_only_toolsets: ["todo"], banned_providers: ["kimi"] } }],
  [
    "",
    { runtime: { timeout_seconds: 900 }, context: { workspace: false }, approvals: { channels: ["local"], ttl: 60 } },
  ],
  [TRUSTED, { presets: { ops: { require_approval_for: ["delete"], description: "d" } } }],
])("over %j, %j applies without trust", (user, content) => {
  expect(project(user, JSON.stringify(content)).load().config).toMatchObject(content);
});

test("where a project spells out every default, the user's values stand", () => {
  const user = {
    runtime: { command: "/opt/hermes", max_context_bytes: 1000, pass_env: ["A"] },
    defaults: { max_turns: 5, preset: "mine" },
    presets: { default: { toolsets: ["todo"] }, mine: {} },
    policy: { allow_yolo: false, read_only_toolsets: ["todo"], banned_providers: ["kimi"] },
    context: { workspace: false },
    jobs: { max_concurrent: 1 },
    approvals: { channels: ["telegram"], ttl: 60 },
  };
  const { keys, load } = project(JSON.stringify(user), JSON.stringify(DEFAULTS));
  expect(keys).toEqual([]);
  expect(load().config).toMatchObject(user);
});

test("a repeated default that looks like tightening is pointed out", () => {
  const { config, warnings } = project("policy: {yolo: true}", "policy: {yolo: false}").load();
  expect(config.policy.yolo).toBe(true);
  expect(warnings).toEqual([expect.stringContaining("policy.yolo only repeats the built-in default")]);
});

test("trust belongs to one path, and does not extend to the worker's settings", () => {
  const content = "{runtime: {command: ./tool}, jobs: {max_concurrent: 99}}";
  const { box, judged, load } = project("", content);
  grantTrust(judged.file, box.env);
  expect(load().config).toMatchObject({ runtime: { command: join(box.project, "tool") }, jobs: { max_concurrent: 4 } });

  box.write("copy/.hermes-action.yaml", content);
  box.write("link/tool", "");
  symlinkSync(judged.file.path, join(box.project, "link/.hermes-action.yaml"));
  for (const other of ["copy", "link"]) expect(() => load(join(box.project, other))).toThrow(/not trusted/);
});
