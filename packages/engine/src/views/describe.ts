// An approval as text for a person to judge, with nothing in it able to hide or to move the cursor.
import {
  formatTime,
  type Language,
  type Locale,
  type Preview,
  shortId,
  visible,
  visibleLine,
} from "@hermes-action/base";
import type { ApprovalContent, ApprovalRecord, Store, Subject } from "@hermes-action/jobs";
import { openedToolsets } from "../calls/local.js";
import { describeActions } from "./actions.js";
import { askerOf, previewOf } from "./approvals.js";
import { historyOf } from "./history.js";
import { inLine, quoted } from "./quote.js";
import { TEXTS } from "./texts.js";

type Fact = [name: keyof typeof TEXTS.en.facts, value: string | undefined | false];

const paragraphs = (...texts: string[]): string => texts.filter(Boolean).join("\n\n");

export function powersOf({ run, injectedRuntime }: Extract<Subject, { kind: "task" }>, language: Language): string {
  const texts = TEXTS[language];
  if (injectedRuntime) return texts.unchecked(visibleLine(injectedRuntime));
  const gates = (run.settings.rules?.gates ?? []).filter(({ action }) => action === "job-only");
  const opens = texts.opens([...openedToolsets(run), ...gates.map(({ name }) => texts.gate(name))].map(visibleLine));
  return run.settings.check?.pullRequest ? `${opens}\n${texts.publishes}` : opens;
}

export function originOfCalls({ rehearsed, comment }: Extract<Subject, { kind: "calls" }>, language: Language): string {
  const texts = TEXTS[language];
  return paragraphs(
    rehearsed ? quoted(texts.request, rehearsed.request, language) : "",
    comment ? quoted(texts.comment, comment, language) : "",
  );
}

export function describeSubject(subject: Exclude<Subject, { kind: "calls" }>, language: Language): string {
  const texts = TEXTS[language];
  switch (subject.kind) {
    case "skill":
      return `${texts.skill(visibleLine(subject.name), subject.profile)}\n${visible(subject.scores)}\n\n${quoted(texts.diff, subject.diff, language)}`;
    case "command":
      return `${texts.dangerous(inLine(subject.description, language))}\n\n${quoted(texts.command, subject.command, language)}`;
    case "task": {
      const { request, draft, context } = subject.run;
      const exact = draft === undefined ? texts.noDraft : quoted(texts.draft, draft, language);
      const sent = context.flatMap(({ kind, name, text }) =>
        kind === "text" || kind === "output-schema"
          ? quoted(texts.callersText(inLine(name, language)), text, language)
          : [],
      );
      return paragraphs(powersOf(subject, language), quoted(texts.request, request, language), exact, ...sent);
    }
  }
}

function settingsOf(subject: Subject, preview: Preview, language: Language, withHome: boolean): Fact[] {
  const texts = TEXTS[language];
  // The labels come from words in the request, so their absence is no assurance and is not stated.
  const risks: Fact = ["risks", texts.risks(preview.detectedRisks)];
  if (subject.kind === "skill") return [risks, ["file", subject.path]];
  const { endpoint, timeoutSeconds } = preview;
  const home = withHome && !endpoint && preview.hermesHome;
  const profile: Fact = ["profile", [preview.profile, home].filter(Boolean).join(", of ")];
  const checks: Fact[] = [
    ["check", preview.check],
    ["protects", preview.protect?.join(", ")],
  ];
  if (subject.kind === "calls") return [profile, ...checks];
  if (subject.kind === "command") return [risks, profile, ["runs", texts.onEndpoint(subject.endpoint)]];
  return [
    ["yolo", preview.forwardYolo && texts.yolo],
    risks,
    ["limits", texts.limits(preview.maxTurns, timeoutSeconds)],
    ["preset", preview.presetName],
    profile,
    ["model", [preview.provider, preview.model].filter(Boolean).join(" ")],
    ["skills", preview.skills.join(", ")],
    ["tools", preview.toolsets?.join(", ") ?? texts.allTools],
    ["runs", texts.inDirectory(preview.command, preview.cwd)],
    ...checks,
    ...(preview.attachments ?? []).map(
      ({ name, bytes, sha256 }): Fact => ["file", texts.file.hashed(name, bytes, sha256.slice(0, 16))],
    ),
    ...preview.contextFiles.map(
      ({ path, bytes, sha256, text }): Fact => [
        "context",
        texts.context(path, text !== undefined, bytes, sha256.slice(0, 16)),
      ],
    ),
  ];
}

/** Who asks, until when, and under which settings, each with its label. */
export function factsOf(
  store: Store,
  approval: ApprovalRecord,
  content: ApprovalContent,
  locale: Locale,
  { withHome }: { withHome: boolean },
): [label: string, value: string][] {
  const { language } = locale;
  const texts = TEXTS[language];
  const { pipeline } = approval.origin;
  const facts: Fact[] = [
    ["askedBy", askerOf(approval, language)],
    ["pipeline", pipeline?.step && texts.step(pipeline.name, pipeline.step, shortId(pipeline.runId))],
    ["expires", formatTime(approval.expiresAt, locale)],
    ...settingsOf(content.subject, previewOf(store, approval, content), language, withHome),
  ];
  return facts.flatMap(([name, value]) => (value ? [[texts.facts[name], inLine(value, language)]] : []));
}

/** For a terminal or a form, which are in English. */
export function describeApproval(
  store: Store,
  approval: ApprovalRecord,
  content: ApprovalContent,
  { timeZone, isForAgent }: { timeZone?: string; isForAgent: boolean },
): string {
  const locale = { language: "en", timeZone } as const;
  const { subject } = content;
  const facts = factsOf(store, approval, content, locale, { withHome: true });
  // The terminal's other times are the machine's.
  const zone = timeZone ? `\nTimes:    in ${timeZone}` : "";
  const settings = facts.map(([label, value]) => `${`${label}:`.padEnd(10)}${value}`).join("\n") + zone;
  const history = historyOf(store, approval, content, locale);
  if (subject.kind === "calls")
    return paragraphs(
      history,
      describeActions(store, approval.id, isForAgent ? undefined : locale),
      originOfCalls(subject, "en"),
      settings,
    );
  const mark = subject.kind !== "task" ? "" : subject.injectedRuntime ? "OPEN-ENDED TASK " : "OPEN-ENDED TASK. ";
  return paragraphs(mark + describeSubject(subject, "en"), history, settings);
}
