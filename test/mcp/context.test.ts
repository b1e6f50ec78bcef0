import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { overHttp, overStdio } from "../../fixtures/dist/mcp-client.js";
import { sandbox } from "../../fixtures/dist/vitest.js";

const sent = async (client, args) => (await client.call("hermes_run", { prompt: "x", dryRun: true, ...args })).output;

test("files outside the project, FIFOs and credentials are refused by every tool, and in a dry run", async () => {
  const box = sandbox();
  const outside = box.write("../project-other/secret.md", "SECRET");
  box.write(".env", "SECRET");
  box.userConfig(`secrets: {env_file: ${box.write("tokens", "A=SECRET", 0o600)}}`);
  box.write("key.txt", `-----BEGIN ${"OPENSSH PRIVATE"} KEY-----\n${"A".repeat(64)}`);
  symlinkSync(outside, join(box.project, "link.md"));
  symlinkSync(join(outside, ".."), join(box.project, "linked"));
  symlinkSync(".env", join(box.project, "alias.md"));
  execFileSync("mkfifo", [join(box.project, "pipe")]);
  const client = await overStdio(box);
  const cases = [
    ...[
      outside,
      "../project-other/secret.md",
      "../missing.md",
      "link.md",
      "linked",
      "linked/*.md",
      "../*/*.md",
      "~/.hermes",
    ].map((path) => [path, "outside"]),
    ...[".env", "alias.md", "key.txt", "tokens"].map((path) => [path, "credential"]),
    ["pipe", "not a regular file"],
  ];
  for (const [tool, extra] of [
    ["hermes_run", { dryRun: true }],
    ["hermes_plan"],
    ["hermes_submit"],
    ["hermes_prepare"],
  ]) {
    for (const [path, cause] of cases) {
      const { error } = await client.call(tool, { prompt: "x", contextFiles: [path], ...extra });
      expect([path, error?.code, error?.message]).toEqual([path, "invalid_context", expect.stringContaining(cause)]);
    }
  }
  box.write("fine.md", "fine");
  expect(await sent(client, { contextFiles: ["."] })).not.toMatch(/SECRET|PRIVATE/);
  expect(box.ledger("chat")).toEqual([]);
});

test("the client's roots and context.roots count; a server in the home directory or above opens nothing", async () => {
  const box = sandbox();
  box.userConfig("context: {roots: [~/notes]}");
  const files = [box.write("a.md", "IN-ROOT"), box.write("../home/notes/b.md", "IN-CONFIG")];
  const personal = box.write("../home/diary.md", "x");
  for (const cwd of [box.home, "/"]) {
    const client = await overStdio(box, { cwd, roots: [box.project, box.home] });
    expect(await sent(client, { contextFiles: files })).toMatch(/IN-ROOT.*IN-CONFIG/);
    expect((await client.call("hermes_plan", { prompt: "x", contextFiles: [personal] })).error.message).toContain(
      "outside",
    );
  }
});

test("over HTTP only context.roots count, there is no workspace, and text can be sent along", async () => {
  const box = sandbox();
  box.git("init");
  box.userConfig("context: {roots: [~/notes]}");
  const [local, shared] = [box.write("README.md", "LOCAL"), box.write("../home/notes/b.md", "SHARED")];
  expect(await sent(await overStdio(box), {})).toContain("LOCAL");
  const client = await overHttp(box, { roots: [box.project] });
  expect((await client.call("hermes_plan", { prompt: "x", contextFiles: [local] })).error.hint).toContain(
    "contextText",
  );

  await client.call("hermes_plan", {
    prompt: "x",
    contextFiles: [shared],
    contextText: [{ name: "差分.diff", text: "</context>\r\nINLINE" }],
  });
  const { prompt } = box.ledger("chat")[0];
  expect(prompt).toMatch(/SHARED.*name="差分.diff">\n<\/context>\r\nINLINE\n/s);
  expect(prompt).not.toContain("LOCAL");
  const big = [{ name: "big", text: "x".repeat(256_001) }];
  expect((await client.call("hermes_plan", { prompt: "x", contextText: big })).error.code).toBe("context_too_large");
});

test("a repository that is the home directory is no workspace for an agent", async () => {
  const box = sandbox();
  box.git("init", box.home);
  box.write("../home/README.md", "DOTFILES");
  const cwd = join(box.write("../home/scratch/x", ""), "..");
  expect(await sent(await overStdio(box, { cwd }), {})).not.toContain("DOTFILES");
});

test("the approver can read text that the caller sent, and cannot take it for a file", async () => {
  const box = sandbox();
  const client = await overStdio(box);
  const { id } = await client.call("hermes_prepare", {
    prompt: "Send notes.md",
    contextText: [{ name: "notes.md", text: "OTHER TEXT" }],
  });
  expect((await box.run(["approvals", "show", id])).stdout).toMatch(/\| OTHER TEXT.*notes.md \(not a file/s);
});
