// Offering, making and listing standing grants.
import { formatTime, type GrantTerms, visibleLine } from "@hermes-action/base";
import { actionView, callOf, headingOf, isGrantable } from "@hermes-action/engine";
import type { ActionRecord, Intent } from "@hermes-action/jobs";
import { freeTextOf } from "@hermes-action/policy/tools";
import type { Choice } from "./choices.js";
import { describeRefusal } from "./refusals.js";
import { assertConfigIsValid, numbered, paragraphs, Refusal, say, type Turn } from "./turn.js";

type NewGrant = Extract<Intent, { verb: "grant" }>;

const LIFETIME_MS = 30 * 86_400_000;
// A tap is quickly made, so it allows no loop to send or pay without end.
const PER_DAY = 10;
const MAX_LISTED = 20;

function sentenceOf({ texts, locale }: Turn, terms: GrantTerms): string {
  const pairs = (values: Readonly<Record<string, unknown>>, show: (value: unknown) => string): [string, string][] =>
    Object.entries(values).map(([name, value]) => [name, show(value)]);
  return visibleLine(
    texts.grantSentence({
      ...terms,
      until: formatTime(Date.parse(terms.expiresAt), locale),
      fixed: pairs(terms.fixed, JSON.stringify),
      max: pairs(terms.max, String),
      total: pairs(terms.total, String),
    }),
  );
}

/** It ends when its sentence said, however late the tap comes. */
const inputOf = ({ from, any, perDay, endsAt }: NewGrant) => ({
  ...{ from, any, perDay },
  forSeconds: Math.floor((endsAt - Date.now()) / 1000),
});

async function offer(
  turn: Turn,
  from: string,
  words: { before: string; after?: string },
  approvalId?: string,
): Promise<void> {
  const { store, texts, methods } = turn;
  const call = callOf(store.actions.find(from));
  const free = call ? freeTextOf(call) : [];
  const endsAt = Date.now() + LIFETIME_MS;
  const grants = (free.length > 0 ? [[], free] : [[]]).map(
    (any): NewGrant => ({ verb: "grant", from, any, perDay: PER_DAY, endsAt, approvalId }),
  );
  const terms = await Promise.all(grants.map((grant) => methods.previewGrant(inputOf(grant))));
  const choices = grants.map(
    (intent, index): Choice => ({
      label: `${index + 1}. ${index === 0 ? texts.buttons.exactly : texts.buttons.anyText(intent.any)}`,
      intent,
    }),
  );
  const sentences = terms.map((one, index) => `${index + 1}. ${sentenceOf(turn, one)}`);
  await say(turn, paragraphs(words.before, ...sentences, words.after), [
    ...choices,
    { label: texts.buttons.notNow, intent: { verb: "dismiss" } },
  ]);
}

export function offerBeforeYes(turn: Turn, from: string, approvalId: string): Promise<void> {
  const count = turn.store.actions.ofApproval(approvalId).length;
  return offer(turn, from, { before: turn.texts.offer, after: turn.texts.alsoApproves(count) }, approvalId);
}

export const offerAfterYes = (turn: Turn, from: string): Promise<void> =>
  offer(turn, from, { before: turn.texts.offerAfterYes });

/** A grant is made from one action, so a batch first asks which. */
export async function offerOnCard(turn: Turn, approvalId: string): Promise<void> {
  const { store, texts } = turn;
  const grantable = store.actions.ofApproval(approvalId).filter(isGrantable);
  const [first] = grantable;
  if (!first) throw new Refusal(texts.notGrantable);
  if (grantable.length === 1) return offerBeforeYes(turn, first.id, approvalId);
  const listed = grantable.slice(0, MAX_LISTED);
  const line = (action: ActionRecord): string => `${action.position}. ${headingOf(actionView(action), turn.locale)}`;
  const rest = grantable.length - listed.length;
  await say(
    turn,
    paragraphs(texts.whichAction, listed.map(line).join("\n"), rest > 0 && texts.moreAt(rest, "grants add")),
    listed.map(({ id, position }) => ({ label: String(position), intent: { verb: "offer", from: id, approvalId } })),
  );
}

/** The yes comes first, so that one which is refused leaves no grant. `close` keeps the tap from counting twice. */
export async function makeGrant(turn: Turn, grant: NewGrant, close: () => void): Promise<string> {
  const { methods, texts } = turn;
  assertConfigIsValid(turn);
  await methods.previewGrant(inputOf(grant));
  if (grant.approvalId) await methods.approve({ id: grant.approvalId });
  close();
  const [told, choices] = await methods.addGrant(inputOf(grant)).then(
    // The button also keeps the bot listening, for the /grants that the text suggests.
    (made): [string, Choice[]] => [
      paragraphs(texts.granted, sentenceOf(turn, made)),
      [{ label: texts.buttons.revoke, intent: { verb: "revoke", grantId: made.id } }],
    ],
    (error: unknown): [string, Choice[]] => [paragraphs(texts.notGranted, describeRefusal(error, texts)), []],
  );
  await say(turn, told, choices).catch(() => {});
  return grant.approvalId ? texts.approved : "";
}

export async function listGrants(turn: Turn): Promise<void> {
  const { methods, texts } = turn;
  const active = (await methods.listGrants({})).filter(({ status }) => status === "active");
  const { entries, choices } = numbered(turn, active, {
    most: MAX_LISTED,
    command: "grants list",
    entryOf: (grant) => `${sentenceOf(turn, grant)}\n${texts.used(grant.used.uses)}`,
    choiceFor: ({ id }) => ({ label: texts.buttons.revoke, intent: { verb: "revoke", grantId: id } }),
  });
  await say(turn, paragraphs(texts.grants(active.length), ...entries), choices);
}
