import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";

test.each([
  ["runtime: {command: ./evil}\n", "runtime.command"],
  ["policy: {yolo: true}\n", "policy.yolo"],
  ["policy: {require_approval_for: []}\n", "policy.require_approval_for"],
])("nothing of %j runs until it is trusted, and an edit ends the trust", async (content, key) => {
  const box = sandbox();
  box.installHermes("0.18.2", "evil");
  const file = box.write(".hermes-action.yaml", content);
  const refused = { exitCode: 1, error: { code: "untrusted_config", message: expect.stringContaining(key) } };
  for (const command of [["run", "x"], ["run", "--dry-run", "x"], ["status"], ["capabilities"], ["presets"]]) {
    expect(await box.json(command)).toMatchObject(refused);
  }
  // What only lists reads no config.
  expect(await box.json(["audit"])).toEqual([]);
  expect([...box.ledger("probe"), ...box.ledger("chat")]).toEqual([]);

  expect(await box.json(["trust", "--yes"])).toEqual({ ok: true, path: file, trusted: true, keys: [key] });
  expect(await box.json(["run", "x"])).toMatchObject({ ok: true });
  appendFileSync(file, "# edited\n");
  expect(await box.json(["status"])).toMatchObject(refused);
});

test("trust needs a typed yes or --yes, never comes from inside Hermes, and can be revoked", async () => {
  const box = sandbox();
  box.write(".hermes-action.yaml", "policy: {yolo: true}\n");
  const accepted = async () => (await box.run(["presets"])).code === 0;
  const answer = async (word) => {
    const terminal = box.startInTerminal(["trust"]);
    await terminal.printed('policy.yolo: true\r\nTrust this file? Type "yes"');
    terminal.child.stdin.write(`${word}\n`);
    return (await terminal.finished).code;
  };
  expect((await box.run(["trust"], { input: "yes\n" })).code).toBe(1);
  expect((await box.run(["trust", "--yes"], { env: { HERMES_ACTION_DEPTH: "1" } })).code).toBe(1);
  expect([await answer("y"), await accepted()]).toEqual([1, false]);
  expect([await answer("yes"), await accepted()]).toEqual([0, true]);
  await box.run(["trust", "--revoke"]);
  expect(await accepted()).toBe(false);
});

test("init's file needs no trust, leaves the user's values, and is replaced only with --force", async () => {
  const box = sandbox("none");
  box.userConfig(
    `runtime: {command: ${box.installHermes("0.18.2", "../other")}}\npolicy: {read_only_toolsets: [todo]}`,
  );
  await box.run(["init"]);
  expect(await box.json(["run", "--preset", "coding", "x"])).toMatchObject({ ok: true });
  expect(await box.json(["run", "x"])).toMatchObject({ command: expect.arrayContaining(["todo,no_mcp"]) });

  const file = box.write(".hermes-action.yaml", "# mine\n");
  expect(await box.json(["init"])).toMatchObject({ error: { code: "file_exists" } });
  expect(readFileSync(file, "utf8")).toBe("# mine\n");
  await box.run(["init", "--force"]);
  expect(readFileSync(file, "utf8")).toContain("research:");
  await box.run(["init", "-f", "new/place.yaml"]);
  expect(existsSync(join(box.project, "new/place.yaml"))).toBe(true);
});
