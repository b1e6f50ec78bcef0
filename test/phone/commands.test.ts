// The owner runs it from a phone, with a real worker.
import { expect, test } from "vitest";
import { kill, script, until } from "../../fixtures/dist/vitest.js";
import { ask, cardNumber, labelsOf, mailTo, said, tap, withTelegram } from "./set-up.js";

const rehearse = (box, ...steps) => box.json(["run", "--mode=execute", script(...steps)]);

test("ten approved mails and /stop after the second: only the one in flight follows, and /resume sends none", async () => {
  const { box, telegram } = await withTelegram();
  const mail = box.addMcpServer("gmail");
  mail.on("send_message", "wait-before", 3);
  await rehearse(box, ...[..."abcdefghij"].map(mailTo));
  telegram.press(await telegram.request(), "Approve all 10");
  await mail.waiting();
  expect((await ask(telegram, "/stop wrong list")).text).toMatch(
    /^Paused\..*Out of reach:\n- Already sent.*c@example.*no gate: default.*before the stop \(2\).*a@ex.*b@ex.*Not done \(7\).*d@ex.*j@ex.*new yes/s,
  );
  const rest = await telegram.request(2);
  expect(await tap(telegram, rest, "Approve all 7")).toMatch(/^Everything is paused.*\/resume/);
  mail.release();
  await until(async () => (await box.json(["jobs", "list", "--status=running"])).length === 0);
  expect((await ask(telegram, "/status")).text).toMatch(/^Paused since .* by telegram:1001: wrong list\n.*for you: 1/s);

  expect((await ask(telegram, "/resume")).text).toMatch(/^Resumed/);
  expect((await ask(telegram, "/status")).text).toMatch(/^Not paused\.\n\nRunning: 0\n\nWaiting for you: 1/);
  expect(mail.ledger().map(({ args }) => args.to[0])).toEqual([..."abc"]);
  expect((await ask(telegram, "/today")).text).toMatch(/a@example\.com.*b@example\.com/s);

  // The rest gets its new yes, and is cancelled from its card.
  mail.holdAgain();
  mail.on("send_message", "wait-before", 4);
  telegram.press(rest, "Approve all 7");
  const running = await until(() => telegram.messages.find((one) => labelsOf(one).includes("Cancel")));
  await mail.waiting(2);
  expect(labelsOf(await ask(telegram, "/status"))).toEqual(["Cancel 1"]);
  expect(await tap(telegram, running, "Cancel")).toBe("Cancelled.");
  await until(() => labelsOf(running).length === 0);
  expect(mail.ledger()).toHaveLength(3);
});

test("under watch the bot always listens, to its approvers alone, also after a crash on a broken config", async () => {
  const { box, telegram, settings } = await withTelegram("language: ja\n");
  box.write(
    "../home/.config/hermes-action/host.yaml",
    "version: 1\nalerts: {channels: []}\nbudget: {monthly_usd: 50}\n",
  );
  box.start(["watch"]);
  await until(() => telegram.commands.length > 0);
  expect(telegram.commands[0]).toEqual({ command: "stop", description: expect.stringContaining("停止") });
  for (const text of ["/stop", "/status", "/away until tomorrow", "/budget 900", "/help", "/nonsense", "yes"])
    for (const from of [{ userId: 666 }, { chatId: 666 }, { userId: 666, chatId: 666 }]) telegram.write(text, from);
  telegram.write("/stop@other_bot");
  telegram.write("/stop", {}, { forward_origin: { type: "hidden_user" } });
  expect((await ask(telegram, "/status@Approvals_Bot")).text).toMatch(
    /^停止していません。\n\n実行中：0件.*USD 50\.00 のうち 0\.00/s,
  );
  expect(telegram.messages).toHaveLength(1);
  expect((await ask(telegram, "/budget 8,0")).text).toContain("何も変更していません");
  expect((await ask(telegram, "/budget ８０ドル")).text).toMatch(/USD 80\.00 のうち 0\.00/);
  telegram.write("/start");
  expect((await said(telegram, /^\/stop – /)).text.match(/^\/\w+/gm)).toEqual(
    telegram.commands.map(({ command }) => `/${command}`),
  );

  // With no card to note it on, a fault of polling still reaches doctor.
  telegram.faults.set("getUpdates", 409);
  telegram.write("/stop", { userId: 666 });
  await until(async () => (await box.run(["doctor"])).stdout.includes("Another program polls"));
  telegram.faults.clear();

  box.userConfig(`${settings}approvals: [`);
  box.workers().forEach(kill);
  expect((await ask(telegram, "／ｓｔｏｐ")).text).toMatch(/^停止しました/);
  expect((await ask(telegram, "/resume")).text).toMatch(/^設定ファイルに誤り/);
  expect(box.stateBytes()).not.toContain(telegram.token);
  box.userConfig(settings);
  expect((await ask(telegram, "/resume")).text).toMatch(/^Resumed/);
});

test("a pause from elsewhere makes the bot listen, and no old /resume lifts a later pause", async () => {
  const { box, telegram } = await withTelegram();
  const early = telegram.write("/resume", { ageMs: 5000 });
  await box.run(["pause"]);
  const first = await said(telegram, /^Still paused/);
  await ask(telegram, "/pause");
  expect(await tap(telegram, first, "Resume")).toMatch(/^It has been paused again/);
  const late = await ask(telegram, "/resume", { ageMs: 600_000 });
  expect(late.text).toMatch(/^Still paused/);

  // Both wait for the next worker, which handles the /stop first.
  box.workers().forEach(kill);
  await until(() => box.workers().length === 0);
  telegram.deliver(early);
  telegram.write("/resume");
  telegram.write("/stop");
  await box.run(["jobs", "list"]);
  expect((await ask(telegram, "/status")).text).toMatch(/^Paused since/);
  const refusals = telegram.messages.filter(({ text }) => text.startsWith("Still paused"));
  expect(refusals).toHaveLength(3);
  await tap(telegram, refusals[2], "Resume");
  expect((await ask(telegram, "/status")).text).toMatch(/^Not paused/);
});

test("Always… says what it allows before the tap that grants and approves; a third yes offers it; /grants revokes", async () => {
  const { box, telegram } = await withTelegram();
  const mail = box.addMcpServer("gmail");
  const withSubject = (subject) => ({ ...mailTo("me"), args: { ...mailTo("me").args, subject } });
  await rehearse(box, mailTo("me"));
  await tap(telegram, await telegram.request(), "Always…");
  const offer = { ...(await said(telegram, /^Allow this/)) };
  expect(offer.text).toMatch(
    /1\. Until .* may call send_message of gmail without asking, up to 10 times a day, with .*subject "Hello".*\n\n2\. .*with to "me@example.com", any \w+ and any \w+\.\n\nYour tap also approves the card/,
  );
  expect(await box.json(["grants", "list"])).toEqual([]);
  expect(await tap(telegram, offer, "2.", { userId: 666 })).toBe("You may not decide this.");
  expect([await tap(telegram, offer, "2."), await tap(telegram, offer, "1.")]).toEqual([
    "Approved.",
    expect.stringContaining("did nothing"),
  ]);
  await rehearse(box, withSubject("Other"));
  await until(() => mail.ledger().length === 2);

  const list = await ask(telegram, "/grants");
  expect(list.text).toMatch(/^Standing grants: 1\n\n1\. Until .*\nUsed 1 time\.$/);
  expect(await tap(telegram, list, "Revoke 1")).toBe("Revoked.");
  for (const count of [2, 3]) {
    expect(telegram.messages.filter(({ text }) => /three times/.test(text))).toEqual([]);
    await rehearse(box, mailTo("me"));
    await tap(telegram, await telegram.request(count), "Approve");
  }
  await tap(telegram, await said(telegram, /three times/), "1. Exactly this");
  expect(await box.json(["grants", "list", "--status=active"])).toMatchObject([{ any: [], fixed: mailTo("me").args }]);
  expect(await tap(telegram, await said(telegram, /^Allowed\..*subject "Hello"/s), "Revoke")).toBe("Revoked.");
  expect(await box.json(["grants", "list", "--status=active"])).toEqual([]);

  // In a tool that we do not know, a body can name any payee and amount.
  await rehearse(box, { tool: "mcp__gmail__get_or_create_label", args: { body: "to=shop&amount=5" } });
  await tap(telegram, await telegram.request(4), "Always…");
  expect(labelsOf(await said(telegram, /^Allow this.*get_or_create_label/s))).toEqual(["1. Exactly this", "Not now"]);
});

test("the owner is told once of each pause from elsewhere, and who made it and why", async () => {
  const { box, telegram } = await withTelegram();
  await rehearse(box, mailTo("me"));
  const card = await cardNumber(box, telegram, 1);
  const notices = () => telegram.messages.filter((one) => /^Paused\./.test(one.text) && !one.reply_parameters);
  await box.run(["pause", "--reason", "Wrong\u202e list"]);
  expect((await until(() => notices()[0])).text).toMatch(/Paused since .*, by .+: Wrong\S+ list\n\nSend \/resume/);
  // A new worker sets the menu after it has looked for a pause to tell of.
  const restart = async () => {
    await until(() => telegram.commands.length > 0 && box.stateBytes().includes('"toldPause"'));
    box.workers().forEach(kill);
    await until(() => box.workers().length === 0);
    telegram.commands.length = 0;
    await box.run(["pause"]);
    await until(() => telegram.commands.length > 0);
  };
  await restart();
  telegram.reply(card, "Make it shorter");
  await said(telegram, /will revise it after \/resume/);
  await box.startInTerminal(["resume"]).finished;

  box.write(`${box.hermesHome}/ESTOP`, JSON.stringify({ reason: "From a chat" }));
  await box.run(["jobs", "list"]);
  await said(telegram, /by Hermes' ESTOP: From a chat/);
  telegram.write("/resume", { ageMs: 600_000 });
  await tap(telegram, await said(telegram, /^Still paused/), "Resume");
  await ask(telegram, "/stop");
  await restart();
  expect(notices()).toHaveLength(2);
});
