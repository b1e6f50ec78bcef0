import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { GitConfig } from "../src/check/git-config.js";
import { Repository } from "../src/check/repository.js";

function setUp() {
  const box = sandbox("none");
  const env = { PATH: process.env.PATH, HOME: box.home, GIT_CONFIG_NOSYSTEM: "1" };
  const git = (name, ...args) => execFileSync("git", ["-C", join(box.root, name), ...args], { env });
  for (const name of ["a", "b"]) git(".", "init", "-q", name);
  mkdirSync(box.state, { recursive: true });
  /** The start of a step in one of the two repositories. */
  async function begin(name) {
    const run = { env, spec: { settings: { cwd: join(box.root, name) } } };
    const config = new GitConfig(new Repository(run, {}), box.state);
    await config.assertNothingLeft();
    await config.recordStart();
    return config;
  }
  return { box, git, begin, kept: () => readdirSync(box.state).map((name) => join(box.state, name)) };
}

test("the change of a step that was killed stops the next, until it is accepted", async () => {
  const { box, git, begin, kept } = setUp();
  git("a", "config", "http.extraHeader", "Authorization: secret");
  await begin("a");
  git("a", "config", "--unset", "http.extraHeader");
  git("a", "config", "core.worktree", join(box.root, "b"));
  expect(box.stateBytes()).not.toContain("secret");
  await expect(begin("a")).rejects.toMatchObject({
    message: expect.stringContaining("began: http.extraheader, core.worktree."),
    hint: expect.stringContaining(kept()[0]),
  });
  writeFileSync(kept()[0], "{");
  await expect(begin("a")).rejects.toThrow("cannot be read");
  rmSync(kept()[0]);
  await (await begin("a")).release();
  expect(kept()).toEqual([]);
});

test("another repository is stopped only by a change that it reads", async () => {
  const { git, begin } = setUp();
  const step = await begin("a");
  for (const name of ["a", "b"]) git(name, "config", "pull.rebase", "true");
  git("a", "config", "--global", "core.sshCommand", "other");
  await expect(step.release()).rejects.toThrow("the step has changed git's config: core.sshcommand, pull.rebase.");
  await expect(begin("b")).rejects.toThrow("began: core.sshcommand.");
  git("a", "config", "--global", "--unset", "core.sshCommand");
  await begin("b");
});
