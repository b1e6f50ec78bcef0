import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { overStdio } from "../../fixtures/dist/mcp-client.js";
import { kill, sandbox, script, until } from "../../fixtures/dist/vitest.js";
import { postToSlack } from "../../packages/channels/dist/index.js";
import { cardNumber, GATES, installHook, said, withTelegram } from "./set-up.js";

const SEND = `Email all @everyone <b>now</b> ${script({ tool: "terminal", input: "mail all" }, { say: "THE COMMENT" })}`;
const DONE = /^1 of 1 action done/;
const rehearse = async (box, ...args) => (await box.json(["run", "--mode=execute", SEND, ...args])).approvalId;
const show = (box, id) => box.json(["approvals", "show", id]);

test("an approval arrives as plain text, is committed on a press, is updated, and its receipt follows", async () => {
  const { box, telegram } = await withTelegram("approvals: {channels: [telegram]}");
  const id = await rehearse(box);
  const request = await telegram.request();
  expect(request.text).toMatch(
    /^Run.*: mail all\n\n· command: "mail all".*\| Email all @everyone <b>now<\/b>.*\| THE COMMENT.*Asked by: local:.*Profile: +default/s,
  );
  expect(request).toMatchObject({
    entities: [{ type: "pre", offset: 0, length: request.text.length }],
    link_preview_options: { is_disabled: true },
  });
  expect(request).not.toHaveProperty("parse_mode");
  const { createdAt, expiresAt } = await show(box, id);
  expect(Date.parse(expiresAt) - Date.parse(createdAt)).toBe(12 * 3_600_000);
  expect((await box.approve(id)).stdout).toContain("It can be given through: telegram");

  telegram.press(request, "Approve");
  expect(await said(telegram, DONE)).toMatchObject({
    reply_parameters: { message_id: request.message_id },
  });
  expect(telegram.messages[0]).toMatchObject({
    text: `APPROVED by telegram:1001 (telegram).\n\n${request.text.replace(/Reply with.*\n\n/, "")}`,
    reply_markup: { inline_keyboard: [] },
  });
  expect([box.ledger("effect").length, box.ledger("chat").length, telegram.messages.length]).toEqual([1, 1, 2]);
  expect(await box.json(["audit"])).toContainEqual(
    expect.objectContaining({ phase: "approved", principalId: "telegram:1001", channel: "telegram" }),
  );
  await until(() => box.workers().length === 0);
});

test("a stranger, another chat or message, forged data and a double press cause nothing but the one run", async () => {
  const { box, telegram } = await withTelegram();
  const id = await rehearse(box);
  const request = await telegram.request();
  await until(async () => (await show(box, id)).telegram.delivered);
  telegram.press(request, "Approve", { userId: 666 });
  telegram.press(request, "Approve", { chatId: 666 });
  telegram.press({ ...request, message_id: 1 }, "Approve");
  for (const data of [`approve:${id}`, "approve:", "x"]) telegram.press(request, "Approve", { data });
  telegram.reply(request, "change it", 666);
  telegram.press(request, "Reject", { userId: 666 });
  await until(() => telegram.answers.length === 7);
  expect(await show(box, id)).toMatchObject({ status: "awaiting_approval" });

  for (const label of ["Approve", "Approve", "Reject"]) telegram.press(request, label);
  await said(telegram, DONE);
  expect(telegram.answers.filter((text) => text === "Approved.")).toHaveLength(1);
  expect([box.ledger("effect").length, (await show(box, id)).status]).toEqual([1, "approved"]);
});

test("someone who was no approver when it was prepared cannot become one", async () => {
  const { box, telegram, settings } = await withTelegram();
  const id = await rehearse(box);
  const request = await telegram.request();
  box.userConfig(settings.replace("approvers: [1001]", "approvers: [666]"));
  for (const userId of [666, 1001]) telegram.press(request, "Approve", { userId });
  await until(() => telegram.answers.length === 2);
  expect((await show(box, id)).status).toBe("awaiting_approval");
});

test("the message shows an expiry and a decision made elsewhere, and a later press runs nothing", async () => {
  const { box, telegram } = await withTelegram();
  const [rejected, open] = [await rehearse(box), await rehearse(box)];
  await telegram.request(2);
  await rehearse(box, "--config", box.write("short.yaml", "approvals: {unattended_ttl: 8}"));
  await box.run(["approvals", "reject", rejected]);
  await Promise.all([said(telegram, /^REJECTED by local:/), said(telegram, /^EXPIRED/)]);
  for (const count of [1, 3]) telegram.press(await telegram.request(count), "Approve");
  await until(() => telegram.answers.length === 2);
  expect(await box.json(["approvals", "list"])).toMatchObject([
    { status: "expired" },
    { id: open },
    { status: "rejected" },
  ]);
  expect(box.ledger("effect")).toEqual([]);
});

test("a task that does not fit goes along whole as a document, and the message says so", async () => {
  const { box, telegram } = await withTelegram("presets: {default: {approve: task}}");
  await box.run(["run", "--mode=execute", script({ say: "語😀", times: 5000 })]);
  const { text } = await telegram.request();
  expect(text).toMatch(/^OPEN-ENDED TASK.*only the start.*in the file above.*A yes lets.*Tools:/s);
  expect(text.isWellFormed()).toBe(true);
  expect(telegram.messages[0].document).toContain(`| ${"語😀".repeat(5000)}\n`);
});

test("a note has Hermes rehearse again, and a revision that fails says so and leaves the card", async () => {
  const { box, telegram } = await withTelegram();
  const id = await rehearse(box);
  telegram.reply(await cardNumber(box, telegram, 1), "もっと短く");
  const second = await cardNumber(box, telegram, 2);
  expect([second.text, (await show(box, id)).status]).toEqual([expect.stringContaining("もっと短く"), "rejected"]);
  box.write("../bin/hermes", "#!/bin/sh\nexit 1\n");
  telegram.reply(second, "again");
  expect((await said(telegram, /ended as failed/)).text).toContain("was NOT revised. Its card still counts");
  expect(box.ledger("effect")).toEqual([]);
  box.installHermes("0.18.2");
  telegram.press(second, "Approve");
  await box.entry("effect");
});

test("nothing is sent while a form is open; it is once the form is dismissed", async () => {
  const { box, telegram } = await withTelegram();
  const person = async () => {
    // A later approval that has arrived shows that the worker has passed over this one.
    await box.run(["run", "--mode=execute", "later"]);
    expect((await telegram.request()).text).toContain("| later");
    return { action: "cancel" };
  };
  const { error } = await (await overStdio(box, { person })).call("hermes_run", {
    prompt: "first",
    mode: "execute",
    yolo: true,
  });
  expect([error.message, error.hint]).toEqual([
    expect.stringContaining("dismissed"),
    expect.stringContaining("on Telegram"),
  ]);
  expect((await telegram.request(2)).text).toContain("| first");
  expect((await telegram.request(1)).text).toContain("| later");
});

test.each([
  ["*", "down", "cannot be reached"],
  ["*", 429, "429"],
  ["*", 401, "BotFather"],
  ["getUpdates", 409, "Another program polls"],
])(
  "while %s is %s it backs off and shows why, without the token; later it works",
  { tags: "slow" },
  async (method, fault, cause) => {
    const { box, telegram } = await withTelegram();
    telegram.faults.set(method, fault);
    const id = await rehearse(box);
    await until(async () => (await show(box, id)).telegram.fault);
    const polls = await until(
      () =>
        telegram.calls.filter((call) => call.method === "getUpdates").length >= 2 &&
        telegram.calls.filter((call) => call.method === "getUpdates"),
    );
    expect(polls[1].at - polls[0].at).toBeGreaterThanOrEqual(fault === 429 ? 2900 : 900);
    const reports = [(await box.run(["approvals", "show", id])).stdout, (await box.run(["doctor"])).stdout];
    for (const report of reports) expect(report).toContain(cause);
    expect(reports.join("") + box.stateBytes()).not.toContain(telegram.token);

    telegram.faults.clear();
    telegram.press(await telegram.request(), "Approve");
    await said(telegram, DONE);
    expect(box.ledger("effect")).toHaveLength(1);
  },
);

test("a press counts, once, although the worker died between the message and the press", async () => {
  const { box, telegram } = await withTelegram();
  await rehearse(box);
  const request = await telegram.request();
  box.workers().forEach(kill);
  await until(() => box.workers().length === 0);
  for (const _ of [1, 2]) telegram.press(request, "Approve");
  await box.run(["approvals", "list"]);
  await until(() => telegram.answers.includes("Approved."));
  await until(async () => (await box.json(["jobs", "list", "--status=succeeded"])).length === 2);
  expect(box.ledger("effect")).toHaveLength(1);
});

test("under watch a tap is answered although the worker has died, and no command is run", async () => {
  const { box, telegram } = await withTelegram();
  box.write("../home/.config/hermes-action/host.yaml", "version: 1\nalerts: {channels: []}\n");
  await box.start(["watch"]).printed("Watching");
  await rehearse(box);
  const request = await telegram.request();
  const dead = box.workers();
  dead.forEach(kill);
  await until(() => !box.workers().some((pid) => dead.includes(pid)));
  telegram.press(request, "Approve");
  await until(() => telegram.answers.includes("Approved."));
  await box.entry("effect");
});

test("a message whose delivery was never confirmed still shows the decision, and gets the outcome", async () => {
  const { box, telegram } = await withTelegram();
  telegram.faults.set("sendMessage", "unanswered");
  await rehearse(box);
  telegram.press(await telegram.request(), "Approve");
  await until(() => telegram.messages[0].text.startsWith("APPROVED"));
  telegram.faults.clear();
  await until(() => telegram.messages.some(({ text }) => DONE.test(text)));
  expect(box.ledger("effect")).toHaveLength(1);
});

test("a held command is approved or rejected from the phone, and without a result it is not called done", async () => {
  const { box, telegram } = await withTelegram(`${GATES}approvals: {channels: [telegram]}`);
  const { call } = await installHook(box);
  const decide = async (count, label) => {
    const holding = call("terminal", { command: `gh pr merge ${count}` });
    const request = await telegram.request(count);
    expect(request.text).toMatch(/· command: "gh pr merge \d".*Asked by: hermes:default/s);
    telegram.press(request, label);
    return holding;
  };
  expect([await decide(1, "Approve"), (await decide(2, "Reject")).decision]).toEqual([{}, "block"]);
  await said(telegram, /^0 of 1 action done\.\n1\. unknown \(it was let through/);
});

test("doctor checks the settings, the token and the hook; a missing token refuses an approval", async () => {
  const { box, telegram, settings } = await withTelegram(GATES);
  const check = async (id) => (await box.json(["doctor"])).checks.find((candidate) => candidate.id === id);
  expect([(await check("telegram")).status, (await check("gates")).status]).toEqual(["pass", "warn"]);
  box.write(join(box.hermesHome, "config.yaml"), (await box.run(["gate", "--print-hook"])).stdout);
  expect((await check("gates")).status).toBe("pass");
  box.userConfig(settings.replace("chat_id: 1001", "chat_id: 5"));
  expect((await check("telegram")).detail).toContain("Check telegram.chat_id");
  box.write(join(box.hermesHome, "profiles/news/.env"), `TELEGRAM_BOT_TOKEN="${telegram.token}"`);
  expect(await check("telegram")).toMatchObject({
    status: "fail",
    detail: expect.stringContaining("profile news has the same bot token"),
  });
  box.write("../home/.config/hermes-action/secrets.env", "");
  expect((await box.json(["run", "--mode=execute", "x"], { env: { BOT: telegram.token } })).error.code).toBe(
    "missing_secret",
  );
});

test("Slack gets a notice without content, text stays text, and an error hides the webhook", async () => {
  const posts = [];
  const server = createServer(async (request, response) => {
    posts.push(await json(request));
    response
      .writeHead(request.url === "/SECRET" ? 200 : 404)
      .end(request.url === "/SECRET" ? "ok" : "channel_not_found");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const webhook = `http://127.0.0.1:${server.address().port}/SECRET`;
  const box = sandbox();
  box.userConfig("slack: {webhook_env: HOOK}");
  box.write("../home/.config/hermes-action/secrets.env", `HOOK=${webhook}\n`, 0o600);
  const id = await rehearse(box);
  const { text } = await until(() => posts[0]);
  expect([text.includes(`approvals approve ${id.slice(0, 8)}`), text.includes("everyone")]).toEqual([true, false]);

  await postToSlack(webhook, "<!channel> *a* & b");
  expect(posts[1]).toMatchObject({ text: "&lt;!channel&gt; *a* &amp; b", mrkdwn: false, unfurl_links: false });
  await expect(postToSlack(`${webhook}2`, "x")).rejects.toThrow(/^Slack answered 404 channel_not_found$/);
});
