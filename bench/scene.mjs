import { strictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Sandbox } from "../fixtures/dist/index.js";

export const REQUEST = "Find the best next action from this repository context.";
export const ANSWER = "An instant answer.";

// Keys that hermes-action-bridge reads too, from the same file.
export const CONFIG = `defaults:
  mode: plan
  max_turns: 30
presets:
  default: {description: No extra skills., skills: [], toolsets: []}
  research: {description: Look things up., toolsets: [web, terminal, file]}
  coding: {description: Inspect a repository., toolsets: [terminal, file]}
`;

const open = [];

/** A scratch home with a config file and the instant Hermes. With `repository`, its project is one of 50 files. */
export function openScene({ config = "", repository = false } = {}) {
  const box = new Sandbox("none");
  open.push(box);
  box.userConfig(CONFIG + config);
  box.write(hermesOf(box), readFileSync(new URL("stand-ins/instant-hermes.sh", import.meta.url)), 0o755);
  if (repository) {
    box.write("README.md", "A project to delegate from.\n".repeat(40));
    for (let number = 1; number < 50; number++) box.write(`src/part-${number}.js`, `export default ${number};\n`);
    for (const command of ["init -q", "add .", "commit -qm Start"]) box.git(...command.split(" "));
  }
  return box;
}

export const hermesOf = (box) => join(box.root, "bin", "hermes");

/** Ends every process of every scene, and removes their files. */
export async function disposeScenes() {
  await Promise.all(open.splice(0).map((box) => box.dispose()));
}

/** What a process printed. A program that fails is fast, and must not be measured. */
export async function outputOf({ finished }) {
  const { code, stdout, stderr } = await finished;
  strictEqual(code, 0, `A program exited with ${code}: ${stderr || stdout.slice(0, 2000)}`);
  return stdout;
}
