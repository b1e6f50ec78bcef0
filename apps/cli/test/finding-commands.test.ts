import { chmodSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findProgram } from "@hermes-action/base";
import { CLI, sandbox } from "@hermes-action/fixtures/vitest";
import { expect, test } from "vitest";
import { complete } from "../src/arguments/complete.js";
import { COMMANDS } from "../src/catalogue/index.js";
import { TASKS } from "../src/catalogue/tasks.js";
import { runProgram } from "../src/program.js";

test("the overview has every command under one task, and is short", async () => {
  const placed = Object.values(TASKS).flat();
  const { stdout } = await sandbox("none").run(["--help"]);
  for (const { name } of COMMANDS) {
    const [first, second = ""] = name.split(" ");
    expect(
      placed.filter((word) => word === first),
      `catalogue/tasks.ts must name "${first}" once`,
    ).toHaveLength(1);
    expect(stdout).toMatch(new RegExp(`^  ${first} .*${second}`, "m"));
  }
  expect(stdout).toMatch(/^ {2}console devices {2,}List/m);
  expect(stdout.split("\n").length).toBeLessThan(60);
});

test.each([
  ["approve 9c41", 'Did you mean "approvals approve"?'],
  ["aprove 9c41", 'Did you mean "approvals approve"?'],
  ["improv", 'Did you mean "improve"?'],
  ["approval list", 'Did you mean "approvals"?'],
  ["cancel 3f2a", 'Did you mean "jobs cancel" or "pipeline cancel"?'],
  ["model use x", 'Did you mean "host model"?'],
  ["host use x", 'Did you mean "host model use"?'],
  ["jobs approve 9c41", 'Did you mean "approvals approve"?'],
  ["jobs lst", 'Did you mean "jobs list"?'],
  ["grants zzzzzz", "Use one of: grants add, grants list, grants revoke."],
  ["host model", "Use one of: host model use, host model reset."],
])("%s: %s", async (line, hint) => {
  await expect(runProgram(line.split(" "))).rejects.toMatchObject({ code: "invalid_request", hint });
});

test("any later word of a command, typed first, leads to that command", async () => {
  const firstWords = COMMANDS.map(({ name }) => name.split(" ")[0]);
  for (const words of COMMANDS.map(({ name }) => name.split(" ")))
    for (const [index, word] of words.entries()) {
      if (firstWords.includes(word)) continue;
      const hint = expect.stringContaining(`"${words.slice(0, index + 1).join(" ")}"`);
      await expect(runProgram([word])).rejects.toMatchObject({ hint });
    }
});

function offered(line: string) {
  const found = complete(COMMANDS, line.split(" "));
  return found === "files" ? found : found.map(({ word }) => word).join(" ");
}

test.each([
  ["appr", "approvals"],
  ["help appr", "approvals"],
  ["host model ", "use reset"],
  ["audit ", "verify"],
  ["run --dr", "--dry-run"],
  ["run --ur", "--url"],
  ["run --mode ", "plan draft request-approval execute"],
  ["run --mode=e", "--mode=execute"],
  ["pipeline run x --mode ", "plan draft"],
  ["grants list --status ", "active revoked ended"],
  ["install --profile coo c", "claude-code codex"],
  ["install codex ", ""],
  ["run --context a.md ", "files"],
  ["run --context=", "files"],
  ["run --context a.md --json ", ""],
  ["init -f ", "files"],
  ["host import ", "files"],
  ["run -- --", ""],
  ["run --constructor=", ""],
  ["nothing ", ""],
])("Tab after %j offers %j", (line, expected) => {
  expect(offered(line)).toBe(expected);
});

test("every command is completed word by word, and so is every state and mode", () => {
  for (const { name, options } of COMMANDS) {
    expect(offered(name).split(" ")).toContain(name.split(" ").at(-1));
    for (const [flag, { value }] of Object.entries(options))
      if (value === "<state>" || value === "<mode>") expect(offered(`${name} --${flag} `), name).not.toBe("");
  }
});

// Each script is installed as the help says. A line is typed with a Tab at its end, and then made an echo's argument.
const SET_UP = {
  bash: ["bash --norc -i", "source <(hermes-action completion bash)"],
  zsh: [
    "zsh -f -i",
    "bindkey -e; mkdir f; hermes-action completion zsh > f/_hermes-action; fpath=($PWD/f $fpath); autoload compinit; compinit -u",
  ],
  fish: ["fish --no-config -i", "hermes-action completion fish | source"],
};
const TYPED = {
  "host model re": "host model reset",
  "jobs list --status ru": "jobs list --status running",
  "run 'a b' --mode=ex": "run a b --mode=execute",
  "run --context 議": "run --context 議事録 2.md",
  "run --context=議": "run --context=議事録 2.md",
  "jobs show 議": "jobs show 議",
};

for (const [shell, [command, setUp]] of Object.entries(SET_UP))
  test.skipIf(!findProgram(shell, process.env))(`Tab completes in ${shell}`, async () => {
    const box = sandbox("none");
    box.write("議事録 2.md", "");
    const program = box.write("bin/hermes-action", `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n`);
    chmodSync(program, 0o755);
    const lines = Object.keys(TYPED).map((line) => `hermes-action ${line}\t >> completed\x01echo `);
    const env = { PATH: `${dirname(program)}:${process.env.PATH}`, LC_ALL: "C.UTF-8", TERM: "dumb" };
    const input = [setUp, ...lines, "exit", ""].join("\n");
    await box.spawn("script", ["-qec", command, "/dev/null"], { env, input }).finished;
    expect(readFileSync(join(dirname(program), "../completed"), "utf8")).toBe(
      Object.values(TYPED)
        .map((line) => `hermes-action ${line}\n`)
        .join(""),
    );
  });
