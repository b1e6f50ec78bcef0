// An approval for a phone. Whoever sends it fits these parts into a message.

import type { Language, Locale, Risk } from "@hermes-action/base";
import type { ActionRecord, ApprovalContent, ApprovalRecord, Store, Subject } from "@hermes-action/jobs";
import { type CallDescription, clipLine, describeBatch, describeCall } from "@hermes-action/policy/tools";
import { callOf } from "../calls/stored.js";
import { readableArguments } from "./arguments.js";
import { describeSubject, factsOf, originOfCalls } from "./describe.js";
import { describeFiles } from "./files.js";
import { historyOf } from "./history.js";
import { inLine } from "./quote.js";
import { withoutStepRules } from "./step-rules.js";
import { TEXTS } from "./texts.js";
import { warningsOn } from "./warnings.js";

const MAX_TITLE = 300;
const MAX_TITLE_VALUE = 100;

export interface Card {
  /** One line that says what a yes would do. */
  title: string;
  /** What an edit changed, or why it is asked again. */
  history: string;
  /** All that a yes covers. */
  covered: string;
  /** Ever shorter accounts of several actions, none of which leaves one out. */
  overviews: string[];
  /** The request and Hermes' comment, of which a yes covers nothing. */
  background: string;
  facts: string;
  /** Of the actions' arguments, for a reply that sets one. */
  names: string[];
}

interface Shown {
  description: CallDescription;
  heading: string;
  warnings: ReturnType<typeof warningsOn>;
  files: string[];
  details: string[];
}

function show(store: Store, action: ActionRecord, locale: Locale): Shown[] {
  const call = callOf(action);
  if (!call) return [];
  const description = describeCall(call, locale);
  const place = inLine(TEXTS[locale.language].tool(action), locale.language);
  return [
    {
      description,
      heading: `${action.position}. ${description.headline}`,
      warnings: warningsOn(store, action, locale),
      files: describeFiles(action.files, locale.language),
      details: [...readableArguments(call, description, locale), place],
    },
  ];
}

const flagsOf = ({ warnings: { repeat, firstTime }, files }: Shown): string[] => [
  ...[repeat, firstTime].flatMap((warning) => (warning ? `⚠ ${warning}` : [])),
  ...files,
];

function describeCalls(
  store: Store,
  id: string,
  locale: Locale,
): Pick<Card, "title" | "covered" | "overviews" | "names"> {
  const texts = TEXTS[locale.language];
  const all = store.actions.ofApproval(id).flatMap((action) => show(store, action, locale));
  const count = (warning: "repeat" | "firstTime"): number => all.filter(({ warnings }) => warnings[warning]).length;
  const mark = count("repeat") > 0 ? texts.repeatMark : "";
  const names = [...new Set(all.flatMap(({ description }) => Object.values(description.arguments).flat()))];
  const [only] = all;
  if (only && all.length === 1) {
    const covered = [...flagsOf(only), ...only.details].join("\n");
    return { title: mark + only.description.headline, covered, overviews: [], names };
  }
  const phrases = describeBatch(
    all.map(({ description }) => description),
    locale.language,
  );
  const fitting = phrases.filter(
    (_, index) => index === 0 || phrases.slice(0, index + 1).join("; ").length <= MAX_TITLE,
  );
  return {
    title: mark + texts.batch(all.length, fitting, fitting.length < phrases.length),
    covered: all.map((one) => [one.heading, ...flagsOf(one), ...one.details].join("\n")).join("\n\n"),
    names,
    overviews: [
      all.flatMap((one) => [one.heading, ...flagsOf(one)]).join("\n"),
      [...texts.flagged(count("repeat"), count("firstTime")), ...phrases].join("\n"),
    ],
  };
}

export function titleOf(subject: Exclude<Subject, { kind: "calls" }>, { language }: Locale): string {
  const what =
    subject.kind === "task"
      ? withoutStepRules(subject.run.request)
      : subject.kind === "skill"
        ? subject.name
        : subject.command;
  return TEXTS[language].titles[subject.kind](clipLine(what.trim().replace(/\s*\n\s*/g, " ↵ "), MAX_TITLE_VALUE));
}

export const describeRisks = (risks: readonly Risk[], language: Language): string => TEXTS[language].risks(risks);

export function describeCard(store: Store, approval: ApprovalRecord, content: ApprovalContent, locale: Locale): Card {
  const { subject } = content;
  const { language } = locale;
  const facts = factsOf(store, approval, content, locale, { withHome: false })
    .map(([label, value]) => TEXTS[language].labelled(label, value))
    .join("\n");
  const history = historyOf(store, approval, content, locale);
  if (subject.kind === "calls")
    return {
      ...describeCalls(store, approval.id, locale),
      history,
      background: originOfCalls(subject, language),
      facts,
    };
  const covered = describeSubject(subject, language);
  return { title: titleOf(subject, locale), history, covered, overviews: [], names: [], background: "", facts };
}
