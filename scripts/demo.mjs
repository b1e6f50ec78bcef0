// Walks through real delegations against the stand-in Hermes, in a scratch directory.
import { existsSync } from "node:fs";
import { Sandbox, script } from "../fixtures/dist/index.js";
import { shellQuote } from "../packages/base/dist/index.js";
import { createBridge } from "../packages/core/dist/index.js";

const box = new Sandbox();
const indent = (text) => text.trimEnd().replace(/^(?=.)/gm, "   ");
const SEND = ["run", "--mode", "execute", "--idempotency-key", "v2", "Email the team that version 2 is out"];
let steps = 0;

function announce(title, args) {
  console.log(`\n${++steps}. ${title}\n   $ hermes-action ${args.map(shellQuote).join(" ")}`);
}

async function show(title, args, expectedCode = 0) {
  announce(title, args);
  const { code, stdout, stderr } = await box.run(args);
  console.log(indent(stdout + stderr));
  if (code !== expectedCode) throw new Error(`That should have exited with ${expectedCode}, not ${code}.`);
}

async function sayYes(id, args) {
  if (process.platform === "linux" && existsSync("/usr/bin/script")) {
    announce('A person can, at a terminal. The demo types "yes" for you.', args);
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
  await show("The approved job runs.", ["jobs", "result", job.id, "--wait"]);
}

function showEffects() {
  console.log(`   (side effects so far, by the stand-in's ledger: ${box.ledger("effect").length})`);
}

try {
  console.log("This demo uses a STAND-IN for Hermes: no model, no network, nothing outside a scratch directory.");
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
    script({ tool: "terminal", input: "rm -rf ." }, { say: "[stand-in] I have no terminal." }),
  ]);
  showEffects();
  await show("An execute needs consent, so Hermes only prepares it.", SEND);
  showEffects();
  const [{ id }] = await box.json(["approvals", "list"]);
  const approve = ["approvals", "approve", id.slice(0, 8)];
  await show("A script or an agent cannot say yes.", approve, 1);
  await sayYes(id, approve);
  showEffects();
  await show("An approval works once.", approve, 1);
  await show("A retry with the same key sends nothing twice.", SEND);
  showEffects();
  await show("Every run is a job.", ["jobs", "list"]);
  await show("Every decision is in the audit log, and no content is.", ["audit", "--id", id.slice(0, 8)]);
  box.write(".hermes-action.yaml", "runtime: {command: ./install.sh}\n");
  await show("A cloned repository cannot choose what runs.", ["status"], 1);
  console.log("\nWith Hermes installed, try: npm start -- status");
} finally {
  await box.dispose();
}
