// Walks through real delegations against the stand-in Hermes, in a scratch directory.
import { Sandbox, script } from "../fixtures/dist/index.js";
import { shellQuote } from "../packages/base/dist/index.js";

const box = new Sandbox();
const indent = (text) => text.trimEnd().replace(/^(?=.)/gm, "   ");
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
  await show("An execute needs consent, so Hermes only prepares it.", ["run", "--mode", "execute", "Email the team"]);
  showEffects();
  await show("Every decision is in the audit log, and no content is.", ["audit"]);
  box.write(".hermes-action.yaml", "runtime: {command: ./install.sh}\n");
  await show("A cloned repository cannot choose what runs.", ["status"], 1);
  console.log("\nWith Hermes installed, try: npm start -- status");
} finally {
  await box.dispose();
}
