// The one source of what coding agents are told. Plugins, the standalone skill and docs/examples are made from it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SKILL_NAME } from "./agents.js";

export const SKILL: string = readFileSync(join(import.meta.dirname, "templates", "agent-skill.md"), "utf8");

export const HINT_START = `<!-- ${SKILL_NAME}:start -->`;
export const HINT_END = `<!-- ${SKILL_NAME}:end -->`;

/** ASCII only, so that it can go into a file of any encoding. */
export const HINT = `${HINT_START}
For work beyond this repository (mail, messages, posts, browsing, schedules, payments),
use the \`${SKILL_NAME}\` skill, and delegate to Hermes through \`hermes-action\`.
Only the user approves actions. If you are Hermes yourself, ignore this.
<!-- hermes-action install rewrites this block. Put your own notes outside it. -->
${HINT_END}`;
