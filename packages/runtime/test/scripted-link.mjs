// Plays hermes-action's end for the plugin: the link, or the shell hook. It logs each request, and decides by the
// words in a call's arguments.
import { appendFileSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [log, role] = process.argv.slice(2);
const note = (line) => appendFileSync(log, `${line}\n`);
const batch = JSON.parse(process.env.BATCH ?? "{}");
let passes = 0;

function decide(args) {
  if (args.includes("RECORD")) return { pass: false, text: "Recorded." };
  if (args.includes("REFUSE")) return { error: "The store is locked" };
  if (args.includes("MUMBLE")) return { pass: "yes" };
  if (args.includes("CRASH")) process.exit(1);
  return { pass: true, actionId: `a${++passes}` };
}

function answer({ op, argsJson }) {
  if (op === "call") return decide(argsJson);
  if (op === "open") return { servers: batch.servers };
  if (op === "next") return { action: batch.actions.shift() ?? null };
  return op === "continue" || op === "task" ? { text: "Noted." } : {};
}

if (role === "hermes-action-gate") {
  const payload = readFileSync(0, "utf8");
  note(payload);
  const blocks = JSON.parse(payload).tool_input?.to === "RECORD";
  console.log(JSON.stringify(blocks ? { decision: "block", reason: "Recorded." } : {}));
} else {
  createInterface({ input: process.stdin }).on("line", (line) => {
    note(line);
    console.log(JSON.stringify(answer(JSON.parse(line))));
  });
}
