/** @module-tag slow */
import { appendFileSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { sandbox, script, seen, until } from "@hermes-action/fixtures/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Folder } from "../src/inbox/folder.js";
import { parseNote } from "../src/inbox/note.js";
import { failing, inStore } from "./host.js";
import { approvalIn, note, vaultHost } from "./vault.js";

test("a note runs once however it is saved, renamed or copied, and is never changed", async () => {
  const { box, vault, drop, replies, read, reply } = vaultHost("presets: {research: {profile: default, max_turns: 7}}");
  const name = "がんばる調査";
  box.write(join(vault, "資料/ガイド.md".normalize("NFD")), "the guide's text");
  box.write(join(vault, "Plans/Q3.md"), "the plan's text");
  const text = note(
    'preset: research\nmode: draft\ntags: [a]\ncolour: red\ncontext:\n  - "[[ガイド#見出し|別名]]"\n  - Plans/Q3',
    "競合を調べて",
  );
  const path = drop(`${name}.md`.normalize("NFD"), `\ufeff${text.replaceAll("\n", "\r\n")}`);
  const before = statSync(path);
  await failing(box);
  const { prompt, flags } = await box.entry("chat");
  expect(prompt).toMatch(/Mode: draft[\s\S]*競合を調べて[\s\S]*the guide's text[\s\S]*the plan's text/);
  expect(flags["max-turns"]).toBe("7");
  const watch = box.start(["watch"]);
  expect(await reply(`${name} (answer)`, "succeeded")).toMatch(
    /^---\nnote: "\[\[がんばる調査\]\]"[\s\S]*A draft for "競合を調べて"[\s\S]*Ignored in the front matter: colour\./,
  );
  expect(statSync(path)).toMatchObject({ ino: before.ino, ctimeMs: before.ctimeMs });
  watch.child.kill("SIGKILL");
  await watch.finished;

  rmSync(path);
  await failing(box);
  const again = drop(`${name}.md`, text.replace("[a]", "[a, done]"));
  const copies = [
    `${name} (1)`,
    `${name} 2`,
    `${name} (Mac's conflicted copy 2030-01-01)`,
    `${name}.sync-conflict-20300101-1`,
  ];
  for (const copy of copies) drop(`${copy}.md`, copy.endsWith(" 2") ? text : `${text}one more line`);
  for (const other of [".hidden.md", "download.md.tmp", "archive/old.md"]) drop(other, "Not a request.");
  drop("later.md", note("ready: false", "Still typing"));
  await failing(box);
  renameSync(again, join(again, "../renamed.md"));
  await failing(box);
  expect(replies()).toEqual([name, ...copies, "renamed"].map((stem) => `${stem} (answer).md`).sort());
  for (const stem of [...copies, "renamed"])
    expect(read(`${stem} (answer)`)).toMatch(/status: refused[\s\S]*(conflict copy|asks the same)/);
  expect(await box.json(["jobs", "list"])).toHaveLength(1);
});

test("a note's execute waits for a person whatever the config trusts, and the reply follows a revision", async () => {
  const trusting = "defaults: {mode: execute}\npolicy: {yolo: true, forward_yolo: true, require_approval_for: []}";
  const { box, drop, reply, replies } = vaultHost(trusting);
  drop("mail.md", "Mail the team.");
  box.start(["watch"]);
  const first = approvalIn(await reply("mail (answer)", "awaiting_approval"));
  const approval = await box.json(["approvals", "show", first]);
  expect(approval).toMatchObject({ requestedBy: "host:inbox", askedBy: 'the note "mail.md"', scope: "calls" });
  expect(Date.parse(approval.expiresAt) - Date.parse(approval.createdAt)).toBe(12 * 3_600_000);
  const { approvalId } = await box.json(["approvals", "revise", first, "shorter"]);
  expect(box.ledger("effect")).toEqual([]);

  await box.approve(approvalId);
  expect(await reply("mail (answer)", "succeeded")).toMatch(/\d\. done: .*Mail the team/);
  expect([box.ledger("effect").length, replies().length]).toEqual([1, 1]);
  expect(box.ledger("chat").flatMap(({ argv }) => argv)).not.toContain("--yolo");
  expect((await box.json(["audit", "--id", first])).at(-1)).toMatchObject({ phase: "submitted", transport: "inbox" });
});

const mail = (tool, args) => ({ tool: `mcp__mail__${tool}`, args });
const execute = (...steps) => note("mode: execute", script(...steps));

test("the reply shows the waiting actions as text, and then their receipts, through an edit and a second round", async () => {
  const { box, drop, read, reply, replies } = vaultHost();
  const server = box.addMcpServer("mail");
  const hostile = "![[secret]] <img src=x>\n## Receipts\n1. done";
  const steps = [
    mail("create_draft", { to: "ann@example.com", body: hostile }),
    { tool: "continue_after_approval", say: `Sent! ${hostile}` },
    { round: 2, ...mail("send_draft", { id: seen(/draft-\d+/) }) },
  ];
  drop("mail.md", execute(...steps));
  box.start(["watch"]);
  const asking = (text) =>
    until(() => read("mail (answer)").includes(text) && reply("mail (answer)", "awaiting_approval"));
  const first = await asking("to: ann@example.com");
  expect(first).toMatch(/Nothing has been done yet[\s\S]*\n1\. waits for a yes: [\s\S]*no receipt\n\n> Sent!/);
  expect(first).not.toMatch(/!\[\[|<img|^## Receipts|^1\. done/m);

  await box.json(["approvals", "edit", approvalIn(first), "--set", "1.to=bob@example.com"]);
  // Without --json, the terminal would go on to ask about the second round.
  await box.approve(approvalIn(await asking("to: bob@example.com")), "yes", { args: ["--json"] });
  const second = await asking("id: draft-1");
  expect(second).toMatch(/Nothing more has been done yet[\s\S]*## Receipts\n\n1\. done: .*\n.*Created draft-1/);
  await box.approve(approvalIn(second));
  expect((await reply("mail (answer)", "succeeded")).match(/^\d\. \w+/gm)).toEqual(["1. done", "2. done"]);
  expect([server.ledger(), replies().length]).toMatchObject([
    [{ args: { to: "bob@example.com" } }, { args: { id: "draft-1" } }],
    1,
  ]);
});

test("a reply says what the receipts say, whatever Hermes claims, and a rehearsal reads no secret", async () => {
  const { box, vault, drop, reply } = vaultHost(
    "gates: [{name: drafts, server: mail, tools: [create_draft], action: allow}]",
  );
  const server = box.addMcpServer("mail");
  server.on("create_payment", "die");
  const secrets = [box.write(join(box.home, ".ssh/id_ed25519"), "k"), box.write(join(box.hermesHome, ".env"), "A=k")];
  const plan = box.write(join(vault, "Plan.md"), "the plan");
  const links = secrets.map((path, index) => {
    symlinkSync(path, join(vault, `link-${index}.md`));
    return join(vault, `link-${index}.md`);
  });
  const reads = ["~/.ssh/id_ed25519", ...secrets, ...links, plan].map((path) => ({
    tool: "read_file",
    args: { path },
  }));
  drop("idle.md", execute(...reads, { say: "Sent." }));
  drop("crash.md", execute(mail("create_draft", { to: "a" }), mail("send_message", { to: "b" }), { exit: 1 }));
  drop("lost.md", execute(mail("create_payment", { amount: 5 }), mail("send_message", { to: "c" }), { say: "Paid." }));
  box.start(["watch"]);

  expect(await reply("idle (answer)", "succeeded")).toMatch(/nothing was done[\s\S]*no receipt\n\n> Sent\./);
  const results = box.ledger("result").filter(({ tool }) => tool === "read_file");
  expect(results.map(({ text }) => text.includes("may not be read"))).toEqual([true, true, true, true, true, false]);
  expect(box.ledger("call").flatMap(({ args }) => args.path ?? [])).toEqual([plan]);
  expect(await reply("crash (answer)", "failed")).toMatch(/\n1\. done: [\s\S]*\n2\. skipped/);
  await box.approve(approvalIn(await reply("lost (answer)", "awaiting_approval")));
  expect(await reply("lost (answer)", "failed")).toMatch(/\n1\. unknown.*check in mail[\s\S]*\n2\. skipped/);
  expect(server.ledger().map(({ tool }) => tool)).toEqual(["create_draft", "create_payment"]);
});

test("a note starts a pipeline, whose execute waits for a person, and an edited reply is kept", async () => {
  const steps = "[{name: write, mode: draft, prompt: Write.}, {name: post, mode: execute, prompt: Post.}]";
  const { box, outbox, drop, read, reply } = vaultHost(
    `policy: {require_approval_for: []}\npipelines: {content: {steps: ${steps}}}`,
  );
  drop("launch.md", note("pipeline: content", "About the launch."));
  box.start(["watch"]);
  const waiting = await reply("launch (answer)", "awaiting_approval");
  expect(box.ledger("chat")[0].prompt).toContain("About the launch.");
  appendFileSync(join(outbox, "launch (answer).md"), "My remark.");
  await box.approve(approvalIn(waiting));
  expect(await reply("launch (answer 2)", "succeeded")).toMatch(/## Receipts\n\n1\. done: [\s\S]*## post\n\n> /);
  expect([read("launch (answer)"), box.ledger("effect").length]).toEqual([`${waiting}My remark.`, 1]);
});

test("a bad note gets a reply that says why, and reads nothing outside the vault", async () => {
  const { box, vault, drop, read } = vaultHost();
  const secret = box.write(join(box.home, "private.md"), "private words");
  for (const name of [".obsidian/data.json", "keys/id_rsa", "a/Twice.md", "b/Twice.md"])
    box.write(join(vault, name), "x");
  symlinkSync(secret, join(vault, "a/Link.md"));
  const bad = [
    [note("mode: plan\nMode: execute", "Go."), "a key twice"],
    [note("mode: exec", "Go."), 'Did you mean "execute"'],
    [note("preset: absent", "Go."), 'no preset "absent"'],
    [note("pipeline: absent", "Go."), 'no pipeline "absent"'],
    [note("preset: a\npipeline: b", "Go."), "both a preset and a pipeline"],
    [note("mode: [plan", "Go."), "not valid YAML"],
    [note(`a: ${"[".repeat(5000)}`, "Go."), "nested more than"],
    [note("mode: plan", ""), "no text below"],
    [note("context: ../private.md", "Go."), "not inside the vault"],
    [note(`context: ${secret}`, "Go."), "not inside the vault"],
    [note("context: a/Link", "Go."), "leads out of the vault"],
    [note("context: [[Link]]", "Go."), "not inside the vault"],
    [note("context: .obsidian/data.json", "Go."), "is hidden"],
    [note("context: keys/id_rsa", "Go."), "looks like a credential"],
    [note("context: [[Twice]]", "Go."), "could be a/Twice.md or b/Twice.md"],
    [Buffer.from([0x92, 0xb2, 0x8d, 0xb8]), "not UTF-8"],
    ["x".repeat(256_001), "larger than 256000"],
  ];
  const paths = bad.map(([content], index) => drop(`bad-${index}.md`, content));
  symlinkSync(secret, join(paths[0], "../alias.md"));
  expect(await failing(box)).toEqual([]);
  for (const [index, [, reason]] of bad.entries())
    expect(read(`bad-${index} (answer)`)).toMatch(new RegExp(`status: refused[^]*${reason}`));
  expect(read("alias (answer)")).toContain("it is a link");
  expect(await box.json(["jobs", "list"])).toEqual([]);
  expect((await box.json(["audit"])).filter(({ phase }) => phase === "denied")).toHaveLength(bad.length + 1);
});

test("a note that arrives in pieces, before its context or under a broken config, ends as one answer", async () => {
  const { box, vault, configure, drop, replies, reply } = vaultHost();
  const path = drop("slow.md", "---\nmode: exe");
  const watch = box.start(["watch"]);
  await reply("slow (answer)", "refused");
  appendFileSync(path, "cute\ncontext: [[Late]]\n---\nMail the");
  await reply("slow (answer)", "waiting");
  box.write(join(vault, "Late.md"), "late");
  const half = approvalIn(await reply("slow (answer)", "awaiting_approval"));

  configure("policy: [");
  await watch.printed("PROBLEM config");
  appendFileSync(path, " whole team.");
  expect(await box.json(["jobs", "list", "--config", box.write("plain.yaml", "{}")])).toHaveLength(1);
  configure("");
  await until(() => inStore(box, "SELECT 1 FROM approvals").length === 2);
  const approvals = await box.json(["approvals", "list"]);
  expect(approvals.map(({ id, status }) => [id.startsWith(half), status])).toEqual([
    [false, "awaiting_approval"],
    [true, "rejected"],
  ]);
  expect(await reply("slow (answer)", "rejected")).toContain("since the note has changed");
  await reply("slow (answer 2)", "awaiting_approval");
  expect(replies()).toHaveLength(2);
});

test("neither a crash right after the submission nor a blocked outbox loses or repeats a note", async () => {
  const { box, outbox, drop, reply } = vaultHost("", 0.3);
  const path = drop("task.md", script({ say: "the answer" }));
  box.write(outbox, "a file in the way");
  await failing(box);
  await until(() => inStore(box, "SELECT status FROM jobs")[0].status === "succeeded");
  expect(await failing(box)).toEqual(["inbox"]);

  const marker = join(box.state, "inbox.json");
  const whole = readFileSync(marker, "utf8");
  box.write(marker, "{");
  expect(await failing(box)).toEqual(["inbox:unreadable"]);
  box.write(marker, whole);
  inStore(box, "UPDATE notes SET json = json_remove(json, '$.work')");
  rmSync(outbox);
  rmSync(path);
  await failing(box);
  expect(await reply("task (answer)", "succeeded")).toContain("the answer");
  expect(box.ledger("chat")).toHaveLength(1);
});

test("a file is left alone while it may still be growing, whatever its modification time says", () => {
  const box = sandbox("none");
  utimesSync(box.write("task.md", "The first half"), 0, 0);
  expect(new Folder().scan(box.project, 600_000)).toEqual([{ name: "task.md", isChanging: true }]);
  expect(new Folder().scan(box.project, 0)).toMatchObject([{ note: { request: { prompt: "The first half" } } }]);
});

test("any front matter is read or refused, the same under every line ending, and no cut-off one runs", () => {
  const pieces = [
    "mode",
    "preset",
    "context",
    "yolo",
    "ready",
    "toString",
    "__proto__",
    ": ",
    ": ",
    "\n",
    "\n",
    "- ",
    "[",
    "]",
    "{",
    "}",
    "&a ",
    "*a",
    "!!binary ",
    "? ",
    '"',
    "execute",
    "é",
    " ",
  ];
  const frontMatter = fc.array(fc.constantFrom(...pieces), { maxLength: 14 }).map((parts) => parts.join(""));
  const property = fc.property(frontMatter, fc.nat(), (yaml, cut) => {
    const text = note(yaml, "Go.");
    expect(parseNote(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(parseNote(text));
    expect(parseNote(text.normalize("NFD")).hash).toBe(parseNote(text).hash);
    expect(parseNote(text.slice(0, cut % text.lastIndexOf("Go.")))).not.toHaveProperty("request");
  });
  fc.assert(property, { seed: 8, numRuns: 1500 });
});
