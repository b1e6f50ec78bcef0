import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../fixtures/dist/vitest.js";
import { call, GATES, mail, PAY, REAL, setUp, statuses } from "./set-up.js";

const note = (fields = {}) => call("send_message", { to: "me@example.com", subject: "Digest", body: "Hi", ...fields });
const pay = (amount, to = "shop") => call("create_payment", { to, amount });

/** A grant from an action that was proposed, and then turned down so that nothing waits. */
async function granted(step, terms, config = "", options = {}) {
  const all = await setUp(config, options);
  const { approvalId, receipts } = await all.execute([step]);
  await all.bridge.approvals.reject(approvalId);
  return {
    ...all,
    from: receipts[0].id,
    grant: terms && (await all.bridge.grants.add({ from: receipts[0].id, ...terms })),
  };
}

test("a grant for a mail passes another subject, and asks for every other change", async () => {
  const { box, bridge, from, execute, recipients, pending } = await granted(note());
  const add = ["grants", "add", "--from", from, "--any", "subject", "--any", "body"];
  expect((await box.json(add)).error.code).toBe("confirmation_required");
  const terminal = box.startInTerminal(add);
  await until(() => terminal.stdout.includes('Type "yes"'));
  expect(terminal.stdout).toMatch(
    /send_message of office with to "me@example.com", any subject, any body, and no other argument/,
  );
  terminal.child.stdin.write("yes\n");
  await terminal.finished;
  const [grant] = await bridge.grants.list();
  expect(Math.round((Date.parse(grant.expiresAt) - Date.now()) / 86_400_000)).toBe(30);

  const others = [{ to: "acme@example.com" }, { to: "me@example.com, x@example.net" }, { cc: "x@example.net" }];
  const result = await execute([...others.map(note), note({ subject: "Another", body: "Two\nlines" })]);
  expect([result.status, statuses(result)]).toEqual([
    "awaiting_approval",
    ["proposed", "proposed", "proposed", "done"],
  ]);
  expect([result.receipts[3].allowedBy, recipients()]).toEqual([`grant:${grant.id}`, ["me@example.com"]]);
  expect((await pending()).actions).toMatchObject(others.map((args) => ({ args })));

  expect(await execute([note({ subject: "Third" })])).toMatchObject({
    ok: true,
    status: "succeeded",
    receipts: [{ status: "done" }],
  });
  const { stdout } = await box.run(["jobs", "show", result.jobId]);
  expect(stdout.match(/Allowed by .*/g)).toEqual([`Allowed by the grant ${grant.id.slice(0, 8)}.`]);
  expect((await box.run(["grants", "list"])).stdout).toMatch(/active .* 2 +Until/);
  expect(readFileSync(join(box.state, "audit.jsonl"), "utf8")).not.toContain("example.com");
});

test("of eight runs that pay 10 at once under a total of 50, five do", async () => {
  const { bridge, office, execute } = await granted(pay(10), { max: { amount: 20 }, total: { amount: 50 } });
  expect(statuses(await execute([pay(-5), pay("1e3"), pay("NaN"), pay(20.01), pay(0)]))).toEqual(
    Array(5).fill("proposed"),
  );
  const results = await Promise.all(Array.from({ length: 8 }, () => execute([pay(10)])));
  expect(results.flatMap(statuses).sort()).toEqual([...Array(5).fill("done"), ...Array(3).fill("proposed")]);
  expect(office.ledger()).toHaveLength(5);
  expect(await bridge.grants.list()).toMatchObject([
    { status: "ended", endReason: "used_up", used: { total: { amount: "50" } } },
  ]);
});

test("a grant that is revoked between the decision and the call makes no call, and a person is asked", async () => {
  const { box, bridge, office, grant, execute, approve, recipients } = await granted(mail("a"), { any: ["to"] });
  office.on("send_message", "wait-after");
  const running = execute([mail("b"), mail("c")]);
  await office.waiting();
  expect((await box.run(["grants", "revoke", grant.id.slice(0, 8)])).stdout).toContain("is revoked");
  office.release();
  const result = await running;
  expect([result.status, statuses(result), recipients()]).toEqual(["awaiting_approval", ["done", "proposed"], ["b"]]);
  await approve(result.approvalId);
  expect([(await bridge.jobs.get(result.jobId)).status, recipients()]).toEqual(["succeeded", ["b", "c"]]);
});

test("a grant serves cron and chat too; an unknown action counts, and trying it again asks", async () => {
  const { box, bridge, office, grant, pending } = await granted(mail("a"), { any: ["subject"], maxUses: 3 }, GATES, {
    hook: true,
  });
  office.on("send_message", "die", 2);
  for (const [subject, status] of [
    ["one", "done"],
    ["two", "unknown"],
  ]) {
    await box.hermesTurn([mail("a", subject)]).finished;
    expect(await until(async () => (await bridge.actions.list({ status }))[0])).toMatchObject({
      allowedBy: `grant:${grant.id}`,
    });
  }
  await box.hermesTurn([mail("a", "two")]).finished;
  expect((await pending()).actions).toMatchObject([{ repeats: { status: "unknown" } }]);
  expect([office.calls().length, (await bridge.grants.list())[0].used.uses]).toEqual([2, 2]);
});

test("a grant ends when its tool's schema or its server's command changes", async () => {
  const { box, bridge, office, execute } = await granted(mail("a"), {});
  office.addArgument("bcc");
  const { receipts } = await execute([mail("a")]);
  expect(receipts).toMatchObject([{ status: "proposed" }]);
  await bridge.grants.add({ from: receipts[0].id });
  box.configureHermes(["mcp_servers", "office", "args"], [...office.entry.args, "--other-account"]);
  expect((await bridge.grants.list()).map(({ endReason }) => endReason)).toEqual(["server_changed", "tool_changed"]);
  await expect(bridge.grants.add({ from: receipts[0].id })).rejects.toThrow("has changed");
});

test.skipIf(REAL)("a commit checks the schema itself", async () => {
  const { box, bridge, office, pending } = await granted(mail("a"), {}, GATES, { hook: true });
  const turn = box.hermesTurn([mail("a"), { waitFor: "changed" }]);
  await until(async () => (await bridge.actions.list({ status: "proposed" }))[0]);
  office.addArgument("bcc");
  box.release("changed");
  await turn.finished;
  expect([(await pending()).askedAgainFrom, office.calls()]).toEqual([expect.any(String), []]);
});

test.skipIf(REAL)(
  "no grant covers approve-each, deny or a freed command; a command as it was passes in its session",
  async () => {
    const { box, bridge, execute, grant } = await granted({ shell: "echo once >> pushed" }, { maxUses: 1 }, GATES, {
      hook: true,
    });
    const { receipts } = await execute([PAY, call("create_refund"), mail("a")]);
    await expect(bridge.grants.add({ from: receipts[0].id })).rejects.toMatchObject({ code: "not_allowed" });
    await expect(bridge.grants.add({ from: receipts[1].id })).rejects.toThrow("blocked");
    await expect(bridge.grants.add({ from: grant.fromActionId, any: ["command"] })).rejects.toThrow(
      "exactly as it was",
    );
    await box.hermesTurn([{ shell: "echo once >> pushed" }]).finished;
    expect(readFileSync(join(box.project, "pushed"), "utf8")).toBe("once\n");
    expect(await bridge.actions.list({ limit: 1 })).toMatchObject([{ status: "done", allowedBy: `grant:${grant.id}` }]);

    await bridge.grants.add({ from: receipts[2].id });
    box.userConfig(GATES.replace('["send*"], action: approve', '["send*"], action: approve-each'));
    await box.hermesTurn([mail("a")]).finished;
    expect(await bridge.actions.list({ limit: 1 })).toMatchObject([{ status: "proposed" }]);
  },
);

test.skipIf(REAL)("the third equal yes brings an offer", async () => {
  const { box, bridge, execute } = await setUp();
  for (const _ of [1, 2]) {
    const { job, offerGrantFrom } = await bridge.approvals.approve((await execute([mail("a")])).approvalId);
    expect(offerGrantFrom).toBeUndefined();
    await bridge.jobs.wait(job.id);
  }
  const { approvalId, receipts } = await execute([mail("a")]);
  expect((await box.approve(approvalId)).stdout).toContain(`grants add --from ${receipts[0].id.slice(0, 8)}`);
});

test.skipIf(REAL)("a grant does not make again what an earlier run of the same request has made", async () => {
  const { box, bridge, execute, recipients, pending } = await granted(mail("a"), {});
  const { approvalId } = await execute([mail("a"), mail("b")]);
  await bridge.approvals.revise(approvalId, "Be brief.");
  expect(recipients()).toEqual(["a"]);
  expect((await pending()).actions).toMatchObject([{ repeats: { status: "done" } }, { args: { to: "b" } }]);
  // The first is the one that the grant was made from. What the revision has replaced is not rejected.
  expect((await box.json(["today"])).actions).toMatchObject([
    { status: "rejected", recipients: ["a"] },
    { status: "done", recipients: ["a"] },
  ]);
});

test.skipIf(REAL)("a grant's sentence gives its end in the owner's zone", async () => {
  const { bridge, from, grant } = await granted(mail("a"), {}, "timezone: Asia/Kathmandu");
  const views = [grant, await bridge.grants.preview({ from }), ...(await bridge.grants.list())];
  for (const { summary, expiresAt } of [...views, await bridge.grants.revoke(grant.id)]) {
    const [, date, time] = /^Until (\S+) (\S+) Asia\/Kathmandu, /.exec(summary) ?? [];
    expect(Date.parse(`${date}T${time}+05:45`), summary).toBe(new Date(expiresAt).setUTCSeconds(0, 0));
  }
});
