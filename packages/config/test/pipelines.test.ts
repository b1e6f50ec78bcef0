import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { grantTrust, inspectProject, loadConfig, loadUserConfig, needsOf } from "../src/index.js";

const withSteps = (...steps) =>
  `presets: {pm: , dev: }\npipelines:\n  p:\n    steps:\n${steps.map((step) => `      - {prompt: Go., ${step}}\n`).join("")}`;

function load(content, box = sandbox("none")) {
  return loadConfig({ cwd: box.project, env: box.env, configPath: box.write("conf/c.yaml", content) }).config;
}

test("a step needs the one before it unless it says otherwise, and names that look like numbers stay text", () => {
  const { steps } = load(withSteps("name: 01", "name: b", "name: c, needs: []", "name: d, needs: [01, c, c]")).pipelines
    .p;
  expect(steps.map((_, index) => needsOf(steps, index))).toEqual([[], ["01"], [], ["01", "c"]]);
});

test("a workdir and the vault count from the file that names them", () => {
  const box = sandbox("none");
  const config = load(`vault: {path: ~/notes}\n${withSteps("name: a, workdir: ../repo")}`, box);
  expect(config.vault).toEqual({ path: join(box.home, "notes") });
  expect(config.pipelines.p.steps[0].workdir).toBe(join(box.project, "repo"));
});

test.each([
  [withSteps("name: a, needs: [c]", "name: b", "name: c"), /c\.yaml:5: .* cycle: "a" needs "c" needs "b" needs "a"/],
  [withSteps("name: a", "name: b, needs: [b]"), /c\.yaml:6: .* cycle: "b" needs "b"/],
  [withSteps("name: brief", "name: b, needs: [breif]"), /c\.yaml:6: .* unknown step "breif". Did you mean "brief"/],
  [withSteps("name: a", "name: b, preset: deb"), /c\.yaml:6: .* unknown preset "deb". Did you mean "dev"/],
  [withSteps("name: a", "name: b, route: [pm, hr]"), /c\.yaml:6: .*route\[1\]" names the unknown preset "hr"/],
  [withSteps("name: a, preset: x", "name: b, needs: [y]"), /:5: .*preset "x".*\n.*:6: .*step "y"/],
  [withSteps("name: a", "name: a"), /:6: .* repeats "a"/],
  [withSteps("name: a, route: [pm]"), /needs a step before it/],
  [withSteps("name: a", "name: b, preset: pm, route: [dev]"), /Keep one of the two/],
  [withSteps("name: a, mode: draft, check: make"), /check" applies only to a step with mode: execute/],
  [withSteps("name: a, approval: gates"), /approval" applies only/],
  [withSteps("name: a, mode: execute, check: true"), /must be a shell command as text/],
  [withSteps("name: a, mode: execute, protect: [../x]"), /inside the workdir/],
  [withSteps('name: a, mode: execute, protect: ["*.{env,key}", "a, b", "!c"]'), /(must be one name or path.*){3}/s],
  [withSteps("name: a, neds: []"), /:5: .* is unknown. Did you mean "needs"/],
  ["pipelines: {p: {steps: []}}", /"pipelines.p.steps" must not be empty/],
  ["pipelines: {p: }", /"pipelines.p.steps" is required/],
  ["pipelines: {p: {steps: [{name: a, prompt: ' '}]}}", /prompt" must not be empty/],
  [`${withSteps("name: a")}    deliver: [mail]\n`, /:6: .* one of telegram, slack, vault/],
  ["vault: {results: x}", /"vault.path" is required/],
  ["vault: {path: v, results: a/../../b}", /a folder inside the vault/],
  ["vault: {path: v, results: /etc}", /a folder inside the vault/],
])("a bad pipeline is refused with its cause and line (%#)", (content, cause) => {
  expect(() => load(content)).toThrow(
    expect.objectContaining({ code: "invalid_config", message: expect.stringMatching(cause) }),
  );
});

test.each([
  ["a new pipeline", "pipelines: {q: {steps: [{name: a, prompt: Go.}]}}", "pipelines.q.steps"],
  ["the user's steps in another order", withSteps("name: b", "name: a"), "pipelines.p.steps"],
  ["a delivery", `${withSteps("name: a", "name: b")}    deliver: [slack]\n`, "pipelines.p.deliver"],
  ["a vault", "vault: {path: .}", "vault.path"],
])("in a project file, %s needs trust", (_, content, key) => {
  const box = sandbox("none");
  box.userConfig(withSteps("name: a", "name: b"));
  box.write(".hermes-action.yaml", content);
  expect(() => loadConfig({ cwd: box.project, env: box.env })).toThrow(
    expect.objectContaining({ code: "untrusted_config", message: expect.stringContaining(`sets ${key}.`) }),
  );
});

test("a project's pipeline may use the user's presets, and its faults name the project's file", () => {
  const box = sandbox("none");
  box.userConfig(withSteps("name: a"));
  const loadWith = (preset) => {
    box.write(".hermes-action.yaml", `pipelines:\n  p: {steps: [{name: a, prompt: Go., preset: ${preset}}]}`);
    grantTrust(inspectProject(box.project, box.env, loadUserConfig(box.env).config).file, box.env);
    return loadConfig({ cwd: box.project, env: box.env }).config;
  };
  expect(loadWith("dev").pipelines.p.steps[0].preset).toBe("dev");
  expect(() => loadWith("hr")).toThrow(/\.hermes-action\.yaml:2: .* unknown preset "hr"/);
});

test.each([
  ["preset: dev", "presets: {dev: {toolsets: [terminal]}, pm: {toolsets: [terminal]}}", "presets.dev.toolsets"],
  ["route: [pm]", "presets: {pm: {skills: [x]}}", "presets.pm.skills"],
  ["preset: missing", "presets: {missing: {provider: other}}", "presets.missing.provider"],
  ["needs: []", "{defaults: {preset: x}, presets: {x: {model: m}}}", "defaults.preset"],
])("a project needs trust to change what a step with %s runs under gates alone", (who, content, key) => {
  const box = sandbox("none");
  box.userConfig(withSteps("name: a", `name: b, mode: execute, approval: gates, ${who}`));
  box.write(".hermes-action.yaml", content);
  expect(() => loadConfig({ cwd: box.project, env: box.env })).toThrow(`sets ${key}.`);
});
