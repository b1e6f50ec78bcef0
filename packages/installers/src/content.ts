// The one source of what coding agents are told. Plugins, the standalone skill and docs/examples are made from it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SKILL_NAME } from "./agents.js";

const template = (name: string): string => readFileSync(join(import.meta.dirname, "templates", name), "utf8");

export const SKILL: string = template("agent-skill.md");

export const HINT_START = `<!-- ${SKILL_NAME}:start -->`;
export const HINT_END = `<!-- ${SKILL_NAME}:end -->`;

/** ASCII only, so that it can go into a file of any encoding. */
export const HINT = `${HINT_START}\n${template("agent-hint.md")}${HINT_END}`;
