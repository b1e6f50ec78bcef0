import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { describe, expect, test } from "vitest";
import { describeWorkspace, readContext } from "../src/index.js";

const read = (box, entries, options = {}) =>
  readContext(entries, { cwd: box.project, env: box.env, maxBytes: 786_432, ...options });
const names = async (...args) => (await read(...args)).documents.map(({ name }) => name);

describe.each(["in a repository", "outside one", "in a repository, without git"])("%s", (where) => {
  function tree() {
    const box = sandbox("none");
    if (where !== "outside one") box.git("init");
    if (where.endsWith("without git")) box.env.PATH = "/nonexistent";
    const files = {
      "docs/a.md": "a",
      "docs/日本 語.txt": "j",
      "docs/sub/b.md": "b",
      "docs/sub/.gitignore": "\ufeff*.log\r\nbuild/\r\n",
      "docs/sub/x.log": "ignored",
      "docs/sub/build/c.md": "ignored",
      "docs/node_modules/d.md": "ignored",
      "docs/.env": "KEY=1",
      "docs/id_ed25519": "key",
      "docs/innocent.txt": `-----BEGIN ${"RSA PRIVATE"} KEY-----\n${"A".repeat(64)}\n`,
      "docs/logo.png": Buffer.from("89504e470d0a1a0a0000", "hex"),
      "docs/video.bin": Buffer.alloc(1_000_000),
      "../outside.md": "secret",
    };
    for (const [path, content] of Object.entries(files)) box.write(path, content);
    symlinkSync(join(box.root, "outside.md"), join(box.project, "docs/link.md"));
    symlinkSync(".env", join(box.project, "docs/alias.txt"));
    symlinkSync(box.project, join(box.project, "docs/loop"));
    return box;
  }

  test("a directory stands for its text files, less ignored, linked and credential files", async () => {
    const { documents, warnings } = await read(tree(), ["docs"]);
    expect(documents.map(({ name }) => name)).toEqual([
      "docs/a.md",
      "docs/sub/.gitignore",
      "docs/sub/b.md",
      "docs/日本 語.txt",
    ]);
    expect(warnings).toEqual([expect.stringContaining("docs/.env (it looks like a credential)")]);
  });

  test("a glob does the same, and a file comes once", async () => {
    const box = tree();
    expect(await names(box, ["docs/*.md"])).toEqual(["docs/a.md"]);
    expect(await names(box, ["./docs/a.md", "**/*.md"])).toEqual(["docs/a.md", "docs/sub/b.md"]);
    expect(await names(box, [join(box.project, "docs/{a,sub/b}.md")])).toEqual(["docs/a.md", "docs/sub/b.md"]);
    await expect(names(box, ["docs/*.pdf"])).rejects.toThrow(/"docs\/\*\.pdf".*no text files/);
  });
});

test("a named file is taken as named, even with brackets, ignored, or a credential", async () => {
  const box = sandbox("none");
  box.write(".gitignore", "*");
  box.write("[id].md", "x");
  box.write(".env", "KEY=1");
  const { documents, warnings } = await read(box, ["[id].md", ".env"]);
  expect(documents.map(({ text }) => text)).toEqual(["x", "KEY=1"]);
  expect(warnings).toEqual([expect.stringContaining('".env" looks like a credential')]);
});

test("what cannot be read whole is refused by name", async () => {
  const box = sandbox("none");
  box.write("big.md", "x".repeat(256_001));
  box.write("full.md", "x".repeat(256_000));
  box.write("old/sjis.txt", Buffer.from("8cda8b71", "hex"));
  execFileSync("mkfifo", [join(box.project, "pipe")]);
  await expect(read(box, ["missing.md"])).rejects.toThrow(/"missing.md".*does not exist/);
  await expect(read(box, ["pipe"])).rejects.toThrow(/"pipe".*not a regular file/);
  await expect(read(box, ["big.md"])).rejects.toThrow(/"big.md" is too large/);
  await expect(read(box, ["old"])).rejects.toThrow(/"old\/sjis.txt".*not UTF-8/);
  await expect(read(box, ["full.md"], { maxBytes: 1000 })).rejects.toMatchObject({ code: "context_too_large" });
  expect(await names(box, ["full.md", "old"], { encoding: "shift_jis" })).toEqual(["full.md", "old/sjis.txt"]);
});

describe("the workspace block", () => {
  test("has the branch, the changed and tracked files and the README, in 8 KiB", async () => {
    const box = sandbox("none");
    expect(await describeWorkspace(box.project, box.env)).toBeUndefined();
    box.git("init");
    box.write("README.md", `# 題名\n${"語".repeat(9000)}`);
    for (let index = 0; index < 400; index++) box.write(`a/deep/file-${index}.ts`, "");
    box.git("add", ".");
    box.git("commit", "-m", "first");
    box.write("新規.txt", "");
    const { text } = await describeWorkspace(join(box.project, "a"), box.env);
    expect(text).toMatch(
      /Branch: main\n\nChanged files:\n\?\? 新規.txt\n\nTracked files:\nREADME.md\n.*\(and \d+ more\)\n\nStart of README.md:\n# 題名\n語+$/s,
    );
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8192);
  });

  test("runs no program that the repository names, and follows no README link", async () => {
    const box = sandbox("none");
    const marker = join(box.root, "ran");
    box.git("init");
    box.write(".gitattributes", "* filter=x");
    const tracked = box.write("a.txt", "a");
    symlinkSync(box.write("../private.txt", "PRIVATE"), join(box.project, "README.md"));
    box.git("add", ".");
    box.git("commit", "-m", "first");
    for (const key of ["core.fsmonitor", "filter.x.clean"]) box.git("config", key, `touch ${marker}`);
    utimesSync(tracked, 1, 1);
    expect((await describeWorkspace(box.project, box.env)).text).not.toContain("PRIVATE");
    expect(existsSync(marker)).toBe(false);
  });
});
