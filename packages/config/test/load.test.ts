import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";
import { DEFAULTS, loadConfig, readSecrets } from "../src/index.js";

function load(content) {
  const box = sandbox("none");
  return loadConfig({ cwd: box.project, env: box.env, configPath: box.write("c.yaml", content) }).config;
}

describe("a file, however it was saved", () => {
  const CLEAN =
    "defaults:\n  max_turns: 7\npresets:\n  調査:\n    description: |\n      one\n      two\n    toolsets: [web]\n";

  test.each([
    ["with a BOM", `\ufeff${CLEAN}`],
    ["with CRLF", CLEAN.replaceAll("\n", "\r\n")],
    ["with CR", CLEAN.replaceAll("\n", "\r")],
    ["in UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
    ["with empty sections", `runtime:\npolicy:\n  # yolo: true\ncontext: []\ntelegram:\ngates:\n${CLEAN}`],
    ["with an empty approval key, which is not an empty list", `policy:\n  require_approval_for:\n${CLEAN}`],
    ["with document markers", `---\n${CLEAN}...\n`],
  ])("%s equals the clean file", (_, content) => {
    expect(load(content)).toEqual(load(CLEAN));
    expect(load(content).presets.調査).toEqual({ description: "one\ntwo\n", toolsets: ["web"] });
  });

  test.each(["", "# only\n# comments\n", "\ufeff", "---\n"])("%j gives the defaults", (content) => {
    expect(load(content)).toEqual(DEFAULTS);
  });

  test("reads a number in quotes as that number, wherever a number is asked for", () => {
    const quoted = `
      defaults: {max_turns: "20"}
      presets: {a: {max_turns: '3', timeout_seconds: "1.5", model: "4.10"}}
      runtime: {max_context_bytes: "1000"}
      jobs: {max_concurrent: "2"}
      telegram: {token_env: T, chat_id: "-100123", approvers: ["7", 8]}`;
    expect(load(quoted)).toEqual(load(quoted.replace(/["']/g, "")));
    expect(load(quoted)).toMatchObject({ defaults: { max_turns: 20 }, presets: { a: { model: "4.10" } } });
  });

  test("keeps names that look like numbers, empty presets, anchors and durations", () => {
    const { presets } = load("presets:\n  007: &a {model: 4.10, timeout_seconds: 10m}\n  bare:\n  b: {<<: *a}\n");
    expect(presets).toMatchObject({ "007": { model: "4.10", timeout_seconds: 600 }, bare: {}, b: { model: "4.10" } });
  });
});

describe("a bad file", () => {
  test("gets every problem at once, with file, line and the nearest name", () => {
    const content =
      "presets:\n  a:\n    toolset: [web]\n    modle: x\npolicy:\n  yolo: yes\n  require_approval_for:\n    - delete\n    - mail\n";
    expect(() => load(content)).toThrow(
      /c\.yaml:3: "presets.a.toolset" is unknown. Did you mean "toolsets"\?\n.*c\.yaml:4: .*"model"\?\n.*c\.yaml:6: "policy.yolo" must be true or false.\n.*c\.yaml:9: "policy.require_approval_for\[1\]" must be one of/,
    );
  });

  test.each([
    ["policy: {yolo: false}\npolicy: {yolo: true}\n", /:2: Map keys must be unique/],
    ["a: 1\n---\nb: 2\n", /several YAML documents/],
    ["policy:\n\tyolo: true\n", /:2: Tabs/],
    ["policy: {yolo: 'true'}\n", /without quotes/],
    ...["'0'", "'2.5'", "''", "'1,000'", "'0x10'"].map((turns) => [
      `defaults: {max_turns: ${turns}}`,
      /whole number from 1 to 10000\.$/,
    ]),
    ["defaults:\n  mode:\u00a0plan\n", /:2: This line has a no-break/],
    ["defaults:\n\u3000mode: plan\n", /:2: This line has a no-break or full-width/],
    ["```yaml\ndefaults:\n  mode: plan\n```\n", /:1: This line is a Markdown fence/],
    ["- a\n", /must be a map/],
    ["policy: [yolo]\n", /"policy" must be a map/],
    ["presets: {constructor: {}}\n", /reserved name/],
    ["__proto__: {policy: {yolo: true}}\n", /"__proto__" is unknown/],
    ["presets: {a: {toolsets: ['web,terminal']}}\n", /must be one name/],
    ["presets: {a: {model: --yolo}}\n", /does not start with -/],
    ["presets: {a: {skills: [../x]}}\n", /one skill's name/],
    ["runtime: {timeout_seconds: 0}\n", /above 0/],
    ["runtime: {timeout_seconds: 30d}\n", /at most 24d/],
    ["runtime: {timeout_seconds: soon}\n", /such as 90s/],
    ["context: {encoding: klingon}\n", /must name an encoding/],
    ["defaults: {preset: nope}\n", /no preset has that name/],
    ["telegram: {chat_id: 1}\n", /"telegram.token_env" is required/],
    ["gates: [{name: x, action: deny}]\n", /"gates\[0\].tools" is required/],
    ["gates: [{name: x, tools: [a], action: deny, profiles: []}]\n", /must not be empty/],
    ["gates: [{name: x, tools: ['{a,b}'], action: deny}]\n", /only wildcards/],
    ["gates: [{name: x, tools: [a], action: deny, input: {command: '('}}]\n", /regular expression/],
    ["gates: [{name: x, tools: [a], action: allow, input: {command: }}]\n", /must be text/],
    ["gate_wait: 5m\n", /at most 270 s/],
    [`a: ${"[".repeat(50_000)}`, /not valid/],
    [`a: &a [x]\nb: &b [${"*a,".repeat(99)}]\nc: &c [${"*b,".repeat(99)}]\nd: [${"*c,".repeat(99)}]\n`, /alias/],
    [Array.from({ length: 150 }, (_, n) => `k${n}: 1\n`).join(""), /"k99" is unknown.*\n.*50 more problems\.$/],
    [`#${"x".repeat(300_000)}`, /larger than/],
    [Buffer.from("23208cda8b71", "hex"), /Save it as UTF-8/],
  ])("is refused with the cause (%#)", (content, cause) => {
    expect(() => load(content)).toThrow(
      expect.objectContaining({ code: "invalid_config", message: expect.stringMatching(cause) }),
    );
  });

  test("does not echo a secret that was put in place of its name", () => {
    expect(() => load("slack: {webhook_env: 'https://hooks.example/SECRET'}\n")).toThrow(
      expect.objectContaining({ message: expect.not.stringContaining("SECRET") }),
    );
  });
});

describe("layers", () => {
  test("maps merge, lists replace, and the nearest project file up to the repository root counts", () => {
    const box = sandbox("none");
    box.userConfig("presets: {a: {model: user, toolsets: [web, file]}}\n");
    box.write("../.hermes-action.yaml", "defaults: {max_turns: 1}\n");
    box.write("sub/deep/file", "");
    const from = (path) => loadConfig({ cwd: join(box.project, path), env: box.env }).config;
    expect(from(".").defaults.max_turns).toBe(30);
    box.git("init");
    expect(from("sub/deep").defaults.max_turns).toBe(30);
    box.write(".hermes-action.yaml", "presets: {a: {toolsets: [todo]}}\n");
    expect(from("sub/deep").presets.a).toEqual({ model: "user", toolsets: ["todo"] });
    box.write("sub/.hermes-action.yaml", "presets: {a: {model: near}}\n");
    expect(from("sub/deep").presets.a).toEqual({ model: "near", toolsets: ["web", "file"] });
  });

  test("a stated file replaces both others, and its paths count from itself", () => {
    const box = sandbox("none");
    box.userConfig("defaults: {max_turns: 1}\n");
    box.write(".hermes-action.yaml", "broken: [");
    box.write("conf/c.yaml", "runtime: {command: ./hermes}\ncontext: {roots: [~/notes]}\n");
    expect(loadConfig({ cwd: box.project, env: box.env, configPath: "conf/c.yaml" }).config).toMatchObject({
      defaults: { max_turns: 30 },
      runtime: { command: join(box.project, "conf/hermes") },
      context: { roots: [join(box.home, "notes")] },
    });
  });
});

describe("the secrets file", () => {
  const CLEAN = '# keys\nA=1\n\n  # indented\nexport B="two words"\nC=x=y\n# last';

  test.each([CLEAN, `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`])("is read however it was saved (%#)", (content) => {
    expect(readSecrets(sandbox("none").write("s.env", content, 0o600))).toEqual({ A: "1", B: "two words", C: "x=y" });
  });

  test("is refused if others can read it", () => {
    const path = sandbox("none").write("s.env", CLEAN, 0o644);
    expect(() => readSecrets(path)).toThrow(expect.objectContaining({ hint: `Run: chmod 600 ${path}` }));
  });
});
