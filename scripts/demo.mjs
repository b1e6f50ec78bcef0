// Walks through real delegations against the stand-in Hermes, in a scratch directory.
import { existsSync } from "node:fs";
import { Sandbox, script } from "../fixtures/dist/index.js";
import { shellQuote } from "../packages/base/dist/index.js";
import { createBridge } from "../packages/core/dist/index.js";

const box = new Sandbox();
// A title is cut short, and its script with it.
const withoutScript = (text) => text.replace(/ ?SCRIPT<<.*?(\]>>|…$)/gm, "");
const indent = (text) =>
  withoutScript(text)
    .trimEnd()
    .replace(/^(?=.)/gm, "   ");
const office = box.addMcpServer("office");
const MAIL = { to: "team@example.com", subject: "Version 2 is out", body: "It is tested and ready." };
const REHEARSAL = script(
  { tool: "mcp__office__send_message", args: MAIL },
  { say: "[stand-in] One mail, to the team." },
);
const SEND = [
  "run",
  "--mode",
  "execute",
  "--idempotency-key",
  "v2",
  `Tell the team that version 2 is out ${REHEARSAL}`,
];
let steps = 0;

function announce(title, args) {
  // What directs the stand-in is no part of a real command.
  const words = args.map((word) => shellQuote(withoutScript(word)));
  console.log(`\n${++steps}. ${title}\n   $ hermes-action ${words.join(" ")}`);
}

async function show(title, args, expectedCode = 0) {
  announce(title, args);
  const { code, stdout, stderr } = await box.run(args);
  console.log(indent(stdout + stderr));
  if (code !== expectedCode) throw new Error(`That should have exited with ${expectedCode}, not ${code}.`);
}

async function sayYes(id, args) {
  if (process.platform === "linux" && existsSync("/usr/bin/script")) {
    announce('A person sees the exact call at a terminal, and their yes makes it. The demo types "yes" for you.', args);
    const { code, stdout } = await box.approve(id, "yes", { env: { TERM: "dumb" } });
    console.log(indent(stdout.replaceAll("\r", "")));
    if (code !== 0) throw new Error(`The approved job exited with ${code}.`);
    return;
  }
  await show("A person sees this and types yes. The demo has no terminal here, and says it through the library.", [
    "approvals",
    "show",
    id,
  ]);
  const bridge = await createBridge({ cwd: box.project, env: box.env });
  const { job } = await bridge.approvals.approve(id);
  await show("The call is made, without a model.", ["jobs", "result", job.id, "--wait"]);
}

function showEffects() {
  const effects = box.ledger("effect").filter(({ tool }) => !tool.startsWith("mcp__")).length + office.ledger().length;
  console.log(`   (side effects so far, by the stand-in's and the mail server's ledger: ${effects})`);
}

try {
  console.log(
    "This demo uses a STAND-IN for Hermes and a mock mail server: no model, no network, nothing outside a scratch directory.",
  );
  box.write("notes.md", "Version 2 is tested and ready. Nobody has been told yet.\n");
  await show("Write a starter config.", ["init"]);
  await show("Delegate a question, with context.", [
    "run",
    "--preset",
    "research",
    "--context",
    "notes.md",
    "What next?",
  ]);
  await show("Modes are enforced. This model is scripted to use the terminal while planning.", [
    "run",
    `Clean up ${script({ tool: "terminal", input: "rm -rf ." }, { say: "[stand-in] I have no terminal." })}`,
  ]);
  showEffects();
  await show("An execute is rehearsed: the mail is recorded, not sent.", SEND);
  showEffects();
  const [{ id }] = await box.json(["approvals", "list"]);
  const approve = ["approvals", "approve", id.slice(0, 8)];
  await show("A script or an agent cannot say yes.", approve, 1);
  await sayYes(id, approve);
  showEffects();
  await show("An approval works once.", approve, 1);
  await show("A retry with the same key sends nothing twice.", SEND);
  showEffects();
  await show("Every action has a receipt.", ["actions", "list"]);
  await show("Every run is a job.", ["jobs", "list"]);
  await show("Every decision is in the audit log, and no content is.", ["audit", "--id", id.slice(0, 8)]);
  box.write(".hermes-action.yaml", "runtime: {command: ./install.sh}\n");
  await show("A cloned repository cannot choose what runs.", ["status"], 1);
  console.log("\nWith Hermes installed, try: npm start -- status");
} finally {
  await box.dispose();
}
