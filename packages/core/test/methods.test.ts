import { sandbox, script } from "@hermes-action/fixtures/vitest";
import * as v from "valibot";
import { expect, onTestFinished, test } from "vitest";
import { allMethods, Client } from "../dist/internal.js";

const METHODS = await allMethods();
const ROLES = ["operator", "approver", "agent", "automation", "hermes"];

function connect(box, role, via = "library", env = {}) {
  const client = new Client({ role, via }, { cwd: box.project, env: { ...box.env, ...env } });
  onTestFinished(() => client.close());
  return client;
}

test.each([
  ["agent", {}],
  ["automation", {}],
  ["hermes", {}],
  ["operator", { HERMES_ACTION_INSIDE: "1" }],
  ["approver", { HERMES_ACTION_DEPTH: "1" }],
])("no method lets the role %s approve, with %j in its environment", async (role, env) => {
  const box = sandbox();
  // One approval for each method.
  box.userConfig("approvals: {max_pending: 1000}");
  const [operator, other] = [connect(box, "operator"), connect(box, role, "library", env)];
  for (const name of Object.keys(METHODS)) {
    const { id } = await operator.call("approvals.prepare", { prompt: "x" });
    await other.call(name, { id }, { signal: AbortSignal.abort() }).catch(() => {});
    expect((await operator.call("approvals.get", { id })).status, name).not.toBe("approved");
  }
  expect(await box.json(["audit"])).toContainEqual(
    expect.objectContaining({ phase: "denied", outcome: expect.stringMatching(/not_allowed|nested_call/) }),
  );
  expect(box.ledger("effect")).toEqual([]);
});

test.each(["operator", "approver"])("the role %s approves with the same call", async (role) => {
  const box = sandbox();
  const { id } = await connect(box, "operator").call("approvals.prepare", { prompt: "x" });
  expect((await connect(box, role).call("approvals.approve", { id })).approval.status).toBe("approved");
});

test("only people resume, grant or go away, and anyone pauses without a config", () => {
  for (const name of ["resume", "grants.add", "away.start", "approvals.askAgain"])
    expect(METHODS[name].roles, name).toEqual(["operator", "approver"]);
  expect(METHODS.pause).toMatchObject({ roles: ROLES, needs: "store" });
});

test("whatever lists or stops needs no config, and anyone may stop", () => {
  for (const [name, { needs, roles }] of Object.entries(METHODS)) {
    if (/\.(list|get|cancel|reject)$/.test(name)) expect(needs, name).toBe("store");
    if (/\.(cancel|reject)$/.test(name)) expect(roles, name).toEqual(ROLES);
  }
});

test("what the methods return is JSON, and has no field that their schemas lack", async () => {
  const box = sandbox("0.21.5");
  box.userConfig("pipelines: {p: {deliver: [slack], steps: [{name: a, prompt: Go.}]}}");
  const client = connect(box, "operator");
  const call = async (name, input = {}) => {
    const output = await client.call(name, input);
    expect(v.parse(METHODS[name].output, JSON.parse(JSON.stringify(output))), name).toEqual(output);
    return output;
  };
  await call("requests.dryRun", { prompt: "x" });
  await call("requests.run", { prompt: script({ exit: 1 }) });
  const { id } = await call("approvals.prepare", { prompt: "x", contextText: [{ name: "n", text: "t" }] });
  await call("approvals.describe", { id });
  const { job } = await call("approvals.approve", { id });
  await call("jobs.wait", { id: job.id });
  await call("pipelines.wait", { id: (await call("pipelines.start", { name: "p" })).id });
  for (const name of [
    "jobs.list",
    "approvals.list",
    "pipelines.list",
    "pipelines.configured",
    "presets",
    "status",
    "capabilities",
  ])
    await call(name);
});

test.each(["actions.list", "pipelines.list", "audit.list"])("%s reads every time that it takes", (name) => {
  const read = (since) => new Date(v.parse(METHODS[name].input, { since }).since).toJSON();
  for (const end of ["00:00:00Z", "09:00:00+09", "09:00:00.0 +09:00", "05:30:00+0530"])
    expect(read(`2030-01-31T${end}`)).toBe("2030-01-31T00:00:00.000Z");
  expect(read("2030-01-30 19:00:00-05")).toBe("2030-01-31T00:00:00.000Z");
  for (const since of ["2030-02-30T00:00:00Z", "2030-01-31", ""]) expect(() => read(since)).toThrow("with a zone");
});
