// The words of cards and receipts, from a store that is filled in this process.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { canonicalJson } from "../../packages/base/dist/index.js";
import { substituted } from "../../packages/engine/dist/calls/substitute.js";
import { actionsOfApproval } from "../../packages/engine/dist/index.js";
import { keepReceipt } from "../../packages/engine/dist/receipts.js";
import { Database } from "../../packages/jobs/dist/db/database.js";
import { Store } from "../../packages/jobs/dist/index.js";
import { actor, task } from "../../packages/jobs/test/specs.js";
import { decisionText, requestText, slackText, withoutHowToReply } from "../../packages/notify/dist/card-text.js";
import { receiptsText } from "../../packages/notify/dist/outcome-text.js";

const EN = { language: "en", timeZone: "America/New_York" };
const JA = { language: "ja", timeZone: "Asia/Tokyo" };
const HOUR = 3600_000;

const MEETING = { to: "team@example.com", subject: "Tuesday's meeting", body: "Hello all,\nwe meet on Tuesday.\nAnn" };
const mail = (args = {}) => ["gmail", "send_message", { ...MEETING, ...args }];
const pay = (args = {}) => ["bank", "create_payment", { to: "Acme", amount: 120, currency: "usd", ...args }];

function ledger() {
  const directory = mkdtempSync(join(tmpdir(), "cards-"));
  const clock = { now: Date.parse("2027-01-04T23:00:00Z") };
  const store = new Store(directory, () => clock.now);
  onTestFinished(() => {
    store.close();
    rmSync(directory, { recursive: true });
  });
  const origin = { ...actor, requestId: "r", auditPath: join(directory, "audit"), retentionMs: HOUR };
  const add = ([server, tool, values], fields) => {
    const [name, args] = [`mcp__${server}__${tool}`, canonicalJson(values)];
    const call = { profile: "coo", name, server, tool, args, hash: store.actions.fingerprint(name + args) };
    return store.actions.add({ ...call, origin, timing: "standalone", eraseAt: clock.now + HOUR, ...fields });
  };
  const { subject, ...content } = task(12 * HOUR);
  const propose = (calls, more = {}) =>
    store.batches.propose(
      { ...content, origin, subject: { kind: "calls", options: subject.run, ...more } },
      calls.map((call) => add(call, { status: "proposed" })),
    );
  const request = ({ id }, locale = EN) =>
    requestText(store, store.approvals.find(id), store.content.approval(id), locale);
  return {
    ...{ store, clock, directory, origin, add, propose, request },
    card: (approval, locale = EN) => request(approval, locale).text.replace(approval.id.slice(0, 8), "ID"),
    make: (call, outcome = "done") => keepReceipt(store, add(call, { status: "started" }).id, outcome, "ok"),
  };
}

test("a card starts with what happens, and has every argument, in either language", () => {
  const { store, origin, propose, card, make } = ledger();
  make(mail({ subject: "Earlier" }));
  const one = propose([mail({ bcc: ["eve@example.net"], attachments: ["/home/ann/plan.pdf"] })]);
  expect(card(one)).toMatchInlineSnapshot(`
    "Mail to team@example.com, bcc eve@example.net, attaching /home/ann/plan.pdf: Tuesday's meeting

    ⚠ NEW RECIPIENT: eve@example.net
    To: team@example.com
    Bcc: eve@example.net
    · attachments: ["/home/ann/plan.pdf"]
    Subject: Tuesday's meeting
    Body (3 lines):
    | Hello all,
    | we meet on Tuesday.
    | Ann
    Calls send_message of gmail

    Asked by: me
    Expires: Tue 5 Jan, 06:00

    Reply with "old -> new" to replace words, or "set 1.NAME=VALUE" to change an argument.

    Approval ID"
  `);
  const event = { summary: "定例会議", start: "2027-01-05T01:00:00Z", attendees: [{ email: "team@example.com" }] };
  const letter = mail({ subject: "火曜の会議", body: "皆さま\n火曜に集まります。" });
  const batch = propose([letter, pay({ amount: 12000, currency: "JPY" }), ["calendar", "create-event", event]]);
  expect(card(batch, JA)).toMatchInlineSnapshot(`
    "全3件：Acme に JPY 12,000 を支払い／予定の登録・変更1件（team@example.com）／メール1件（team@example.com）

    1. team@example.com にメール：火曜の会議
    宛先：team@example.com
    件名：火曜の会議
    本文（2行）：
    | 皆さま
    | 火曜に集まります。
    使うツール：gmail の send_message

    2. Acme に JPY 12,000 を支払い
    ⚠ 初めての相手：Acme
    支払先：Acme
    金額：JPY 12,000
    使うツール：bank の create_payment

    3. 1月5日(火) 10:00 に予定「定例会議」を作成、招待 team@example.com
    参加者：team@example.com
    · start："2027-01-05T01:00:00Z" = 1月5日(火) 10:00
    予定名：定例会議
    使うツール：calendar の create-event

    依頼元：me
    期限：1月5日(火) 20:00

    返信で修正できます。
    ・語句の置き換え：火曜 -> 木曜
    ・項目の変更：set 1.項目名=値（to、subject、body、amount、currency、attendees など）

    承認依頼 ID"
  `);
  expect(withoutHowToReply(card(one))).toBe(card(one).replace(/Reply with.*\n\n/, ""));
  expect(withoutHowToReply(card(batch, JA))).toMatch(/20:00\n\n承認依頼 ID$/);
  const open = store.approvals.create(origin, task(HOUR));
  expect(card(open)).toMatch(/^OPEN-ENDED TASK: r\n\nA yes lets Hermes use, unasked: .*terminal/);
  expect(card(open, JA)).toMatch(/^おまかせ作業（操作は未確定）：r\n\n承認すると.*ターミナル/);
  expect([card(open), slackText(store, open, EN), slackText(store, one, EN)].join()).not.toContain("Risks");
  expect(slackText(store, batch, JA)).toMatch(/^me が3件の操作の承認を待っています。承認するには：[\w -]+$/);
});

test("no value hides, or passes for a line of ours or for another argument", () => {
  const { propose, card } = ledger();
  const args = {
    to: ["a@example.com, b@example.com", "c\u202e@example.com"],
    subject: `Hi${" ".repeat(40)}Bcc: nobody`,
    body: "Hi\nTo: boss@example.com\r\u2028Amount: 1",
    "x\nTo": "y",
    To: "z@example.com",
    cc: "null",
  };
  const [title, details] = card(propose([mail(args)])).split("\n\n");
  expect(title).not.toMatch(/[\p{Cc}\p{Cf}]|\s\s/u);
  expect(details).toMatchInlineSnapshot(`
    "⚠ NEW RECIPIENT: z@example.com, a@example.com, b@example.com, c\\u{202e}@example.com
    · To: "z@example.com"
    To: ["a@example.com, b@example.com","c\\u{202e}@example.com"]
    Cc: "null"
    · "x\\nTo": "y"
    Subject: "Hi\\{40 blanks}Bcc: nobody"
    Body (2 lines):
    | Hi
    | To: boss@example.com\\r\\u{2028}Amount: 1
    Calls send_message of gmail"
  `);
  expect(card(propose([pay({ to: "Acme\nAmount: USD 1", amount: "1e3" })])).split("\n\n", 2)).toMatchInlineSnapshot(`
    [
      "Pay "Acme\\nAmount: USD 1" USD "1e3"",
      "⚠ NEW RECIPIENT: "Acme\\nAmount: USD 1"
    To (2 lines):
    | Acme
    | Amount: USD 1
    · amount: "1e3"
    · currency: "usd"
    Calls create_payment of bank",
    ]
  `);
});

test("a card that is too long says so, and its file has everything", () => {
  const { propose, request } = ledger();
  const body = "語😀".repeat(2000);
  const long = request(propose([mail({ body, bcc: "eve@example.net" })]));
  expect(long.text).toMatch(/^Mail to .*\n\nThis is only the start.*\nBcc: eve@example.net\n.*\| 語😀.*…\n\nAsked by/s);
  expect(long.file).toContain(`| ${body}\n`);
  const mails = Array.from({ length: 99 }, (_, index) => mail({ to: `p${index}@example.com` }));
  const many = request(propose([...mails, pay()]));
  expect(many.text).toMatch(/^100 actions: Pay Acme USD 120; 99 mails to 99 recipients\n.*NEW RECIPIENT: in 100 of/s);
  const chatty = request(propose([pay()], { comment: "So. ".repeat(2000) }), JA);
  expect(chatty).toEqual({ text: expect.stringMatching(/金額：USD 120.*…\n（以下省略/s) });
  for (const { text } of [long, many, chatty]) expect(text.length).toBeLessThanOrEqual(3896);
});

test("a recipient is new until an action to it is done, also after its arguments are erased", () => {
  const { store, clock, propose, card, make } = ledger();
  const news = (call) => /NEW RECIPIENT: (.*)/.exec(card(propose([call])))?.[1];
  make(mail({ to: "Ann <Ann@example.com>", cc: ["cc@example.com"], bcc: "bcc@example.com" }));
  make(mail({ to: "failed@example.com" }), "failed");
  make(["gmail", "create_draft", { to: "draft@example.com" }]);
  make(pay());
  clock.now += 2 * HOUR;
  store.actions.sweep();
  expect(store.actions.search({ limit: 9 }).filter(({ args }) => args)).toEqual([]);
  expect(
    [
      mail({ to: "bcc@example.com, cc@example.com", bcc: "ann@example.com" }),
      mail({ to: "ann@example.com <x@example.net>", cc: "failed@example.com", bcc: ["draft@example.com"] }),
      pay({ amount: 5 }),
      pay({ to: "ann@example.com" }),
    ].map(news),
  ).toEqual([undefined, "x@example.net, failed@example.com, draft@example.com", undefined, "ann@example.com"]);
});

test("of a ledger from before recipients were kept, what is left is read, and what is erased is not denied", () => {
  const { store, clock, directory, add, propose, card } = ledger();
  add(mail({ to: "erased@example.com" }), { status: "done" });
  clock.now += 2 * HOUR;
  add(mail({ to: "kept@example.com" }), { status: "done" });
  store.actions.sweep();
  const db = new Database(directory, Date.now);
  db.all("INSERT INTO recipientsGap VALUES (0, NULL)");
  db.close();
  expect(card(propose([mail({ to: "kept@example.com", cc: "erased@example.com" })]))).toContain(
    "\n⚠ NO RECORD since Mon 4 Jan, 18:00 of: erased@example.com\n",
  );
});

test("a replacement is literal, in text alone and all at once, and the new card shows the difference", () => {
  const { store, propose, card } = ledger();
  const long = `${"Some words. ".repeat(9)}On Tuesday.${" More words.".repeat(9)}`;
  const old = propose([mail({ cc: "Tuesday@example.com" }), mail({ subject: "a.b $1", body: long })]);
  const replace = (...pairs) =>
    substituted(
      store.actions.ofApproval(old.id),
      pairs.map(([from, to]) => ({ from, to })),
      1000,
    ).map(({ value }) => value);
  expect(replace(["a.b", "$1"], ["$1", "$&"])).toEqual(["$1 $&"]);
  for (const [pairs, error] of [
    [[["Tues.ay", "x"]], { message: '"Tues.ay" is not in the text of any action.' }],
    [
      [
        ["Ann", "x"],
        ["team@", "x"],
      ],
      { hint: expect.stringContaining("It is in 1.to") },
    ],
    [
      [
        ["Tuesday", "x"],
        ["Tues", "y"],
      ],
      { message: expect.stringContaining("overlaps") },
    ],
    [[["e", "x".repeat(999)]], { message: expect.stringContaining("too large") }],
  ])
    expect(() => replace(...pairs)).toThrow(expect.objectContaining(error));

  const [body, subject, second] = replace(["Tuesday", "Thursday"]);
  const edited = propose([mail({ subject, body }), mail({ subject: "a.b $1", body: second })], { editedFrom: old.id });
  expect(card(edited).split("\n\n")[1]).toMatchInlineSnapshot(`
    "EDITED. What changed:
    1.body
    - "we meet on Tuesday."
    + "we meet on Thursday."
    1.cc
    - "Tuesday@example.com"
    1.subject
    - "Tuesday's meeting"
    + "Thursday's meeting"
    2.body
    - "…ds. Some words. On Tuesday. More words. Mo…"
    + "…ds. Some words. On Thursday. More words. Mo…""
  `);
});

test("what is asked again says why, and a receipt names its grant", () => {
  const { store, clock, add, propose, card } = ledger();
  const { id } = propose([pay()]);
  clock.now += 13 * HOUR;
  store.approvals.expireDue();
  expect(decisionText(store, store.approvals.find(id), JA)).toBe("【期限切れ】何も実行していません。");
  const again = store.approvals.change(propose([pay()]).id, { askedAgainFrom: id });
  expect(card(again)).toMatch(/^Pay Acme USD 120\n\nASKED AGAIN: it had expired/);
  store.approvals.approve(again.id, actor);
  const rest = store.approvals.change(propose([pay()]).id, { askedAgainFrom: again.id });
  expect(card(rest, JA)).toContain("\n再確認：一度承認されましたが、実行前に一時停止されました。\n");

  const started = (call, position) =>
    add(call, { status: "started", allowedBy: "grant:0123456789", approvalId: "a", position });
  keepReceipt(store, started(mail(), 1).id, "done", "sent");
  const lost = keepReceipt(store, started(pay(), 2).id, "unknown").id.slice(0, 8);
  const texts = [EN, JA].map((locale) => receiptsText(actionsOfApproval(store, "a"), locale).replace(lost, "ID"));
  expect(texts.join("\n\n")).toMatchInlineSnapshot(`
    "1 of 2 actions done.
    1. done: Mail to team@example.com: Tuesday's meeting
       Allowed by the grant 01234567
       | sent
    2. unknown. It is never repeated: check in bank whether it happened: Pay Acme USD 120
       Allowed by the grant 01234567
       Look for it from Tue 5 Jan, 07:00 on. Its arguments: hermes-action actions show ID

    2件中1件が完了しました。
    1. 完了：team@example.com にメール：Tuesday's meeting
       事前許可 01234567 により承認
       | sent
    2. 結果不明。再実行はしません。実行されたかどうか bank で確認してください：Acme に USD 120 を支払い
       事前許可 01234567 により承認
       1月5日(火) 21:00 以降の履歴を調べてください。操作の内容：hermes-action actions show ID"
  `);
});

test("a card has each file's name, size and hash, and warns of one that it cannot show", () => {
  const { store, origin, add, card } = ledger();
  const files = [
    { path: "/a/請求書\u202e.pdf", state: "hashed", bytes: 1200, sha256: "ab".repeat(32), isPrivate: true },
    { path: "x/../b", state: "unchecked" },
  ];
  const { subject, ...content } = task(HOUR);
  const batch = { ...content, origin, subject: { kind: "calls", options: subject.run } };
  const approval = store.batches.propose(batch, [add(mail(), { status: "proposed", files })]);
  expect(card(approval)).toContain(
    "File: 請求書\\u{202e}.pdf (1200 bytes, sha256 abababababababab)\n⚠ File: b (cannot be checked",
  );
  expect(card(approval, JA)).toContain(
    "ファイル：請求書\\u{202e}.pdf（1200バイト、sha256 abababababababab）\n⚠ ファイル：b（内容を確認できません",
  );
});
