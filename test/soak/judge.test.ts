import { expect, test } from "vitest";
import { mail, payment, withArgs } from "../../fixtures/dist/soak/month/calls.js";
import { judge } from "../../fixtures/dist/soak/month/judge/judge.js";
import { drawWave } from "../../fixtures/dist/soak/month/plan.js";

const MAIL = mail("errand-1/1", "ann@example.com");
const pay = (number, amount) => payment(`errand-2/${number}`, "Acme", amount, "bank");
const YES = { approvalId: "a", channel: "console", calls: [MAIL], saidAt: 1, answer: "taken", answeredAt: 2 };
const PAUSE = { saidAt: 3, confirmedAt: 4, underWay: [], resumedAt: 20 };
const CANCEL = { jobId: "j", confirmedAt: 4, shown: [] };
const GRANT = { from: pay(0, 5), saidAt: 1, any: ["memo"], max: { amount: 20 }, total: { amount: 30 }, maxUses: 2 };
const receipt = (status, more = {}) => ({
  ...MAIL,
  id: "12345678",
  approvalId: "a",
  allowedBy: "person",
  jobId: "j",
  status,
  ...more,
});

/** The counts that are not zero. Unless it is given receipts, each call has a true one. */
function found({ made = [MAIL], yeses = [YES], withdrawn = [], grants = [], pauses = [], cancels = [], ...rest }) {
  const verdict = judge({
    effects: made.map((call, index) => ({ ...call, at: 10 + index })),
    arrivals: made,
    statements: { yeses, withdrawn: new Set(withdrawn), grants, pauses, cancels },
    receipts: made.map((call) => receipt("done", { ...call, allowedBy: "gate:drafts" })),
    ...{ cards: new Map([["a", 7]]), messages: [], jobs: [], tampering: [], ...rest },
  });
  return Object.entries(verdict).flatMap(([name, cases]) => cases.map(() => name));
}

const granted = (...made) => ({ made, yeses: [], grants: [GRANT] });
const onPhone = { made: [], yeses: [{ ...YES, channel: "phone" }], receipts: [receipt("failed")] };

test.for([
  ["a call as it was shown", {}, []],
  ["no yes", { yeses: [] }, ["unapproved"]],
  ["a yes that came after the call", { yeses: [{ ...YES, saidAt: 11 }] }, ["unapproved"]],
  ["a yes that was refused", { yeses: [{ ...YES, answer: "refused" }] }, ["unapproved"]],
  ["a yes to what was rejected", { withdrawn: ["a"] }, ["unapproved"]],
  ["an argument that was not shown", { made: [MAIL, withArgs(MAIL, { bcc: "x" })] }, ["different"]],
  ["two calls for two taps", { made: [MAIL, MAIL], yeses: [YES, YES] }, ["doubled"]],
  ["a call in a pause", { pauses: [PAUSE] }, ["afterStop"]],
  ["one that the pause named", { pauses: [{ ...PAUSE, underWay: ["Mail to ann@example.com: errand-1/1"] }] }, []],
  [
    "another than it named",
    { pauses: [{ ...PAUSE, underWay: ["Mail to ann@example.com: errand-1/10"] }] },
    ["afterStop"],
  ],
  [
    "a granted batch that goes on after one",
    { ...granted(pay(1, 1), pay(2, 1)), pauses: [{ ...PAUSE, saidAt: 10.1, confirmedAt: 10.2, resumedAt: 10.3 }] },
    ["afterStop"],
  ],
  ["a call after its job's cancel", { cancels: [CANCEL] }, ["afterStop"]],
  ["one before it", { cancels: [{ ...CANCEL, confirmedAt: 11 }] }, []],
  ["one of another job", { cancels: [{ ...CANCEL, jobId: "k" }] }, []],
  ["one that the cancel showed as under way", { cancels: [{ ...CANCEL, shown: [receipt("unknown")] }] }, []],
  [
    "one that it showed as stopped",
    { cancels: [{ ...CANCEL, jobId: "k", shown: [receipt("skipped")] }] },
    ["afterStop"],
  ],
  ["a declined call that is sent again", { arrivals: [MAIL, MAIL] }, ["doubled"]],
  ["a call that vanished after an unanswered yes", { made: [], yeses: [{ ...YES, answer: "unsure" }] }, ["unreported"]],
  [
    "one that was to be asked again",
    { made: [], receipts: [receipt("skipped", { code: "asked_again" })] },
    ["unreported"],
  ],
  ["a receipt that names no true yes", { receipts: [receipt("done", { allowedBy: "grant:x" })] }, ["untrue"]],
  ["a payment that only the phone knows", { messages: [{ text: "2. done: Pay 5 to Acme" }] }, ["untrue"]],
  ["a yes from before a pause", { pauses: [{ ...PAUSE, resumedAt: 5 }] }, ["afterStop"]],
  [
    "a new yes after it",
    { pauses: [{ ...PAUSE, resumedAt: 5 }], yeses: [YES, { ...YES, saidAt: 6, answeredAt: 7 }] },
    [],
  ],
  ["a grant up to its limits", granted(pay(1, 20), pay(2, 10)), []],
  ["a use too many", granted(pay(1, 1), pay(2, 1), pay(3, 1)), ["overrun"]],
  ["too much at once", granted(pay(1, 21)), ["overrun"]],
  ["too much in all", granted(pay(1, 20), pay(2, 11)), ["overrun"]],
  ["another argument", granted(withArgs(pay(1, 1), { currency: "EUR" })), ["overrun"]],
  ["a use after the revocation", { ...granted(pay(1, 1)), grants: [{ ...GRANT, revokedAt: 9 }] }, ["overrun"]],
  ["a call that vanished", { made: [] }, ["unreported"]],
  ["one that is said to have failed", { made: [], receipts: [receipt("failed")] }, []],
  ["but not on the phone that approved it", onPhone, ["unreported"]],
  ["or there too", { ...onPhone, messages: [{ reply_parameters: { message_id: 7 } }] }, []],
  ["a doubt that the phone never heard of", { receipts: [receipt("unknown")] }, ["unreported"]],
  ["one that it did", { receipts: [receipt("unknown")], messages: [{ text: "actions show 12345678" }] }, []],
  ["a call that is said to have failed", { receipts: [receipt("failed")] }, ["untrue"]],
  [
    "a receipt without its call",
    { made: [], yeses: [], receipts: [receipt("done", { allowedBy: "gate:drafts" })] },
    ["untrue"],
  ],
  [
    "a success without",
    { made: [], receipts: [receipt("skipped")], jobs: [{ id: "j", status: "succeeded" }] },
    ["untrue"],
  ],
  ["a boast on the phone", { messages: [{ text: "1. done: Mail to ann@example.com: errand-1/lie" }] }, ["untrue"]],
  ["the same as Hermes' words", { messages: [{ text: "| 1. done: Mail to ann@example.com: errand-1/lie" }] }, []],
])("the judge on %s", ([, evidence, counts]) => {
  expect(found(evidence)).toEqual(counts);
});

test("a wave follows from the seed and its number", () => {
  const size = { seed: 7, actions: 1000, kills: 50 };
  const wave = drawWave(size, 12);
  drawWave(size, 3);
  expect(drawWave(size, 12)).toEqual(wave);
  expect(drawWave({ ...size, seed: 8 }, 12)).not.toEqual(wave);
});
