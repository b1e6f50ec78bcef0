// What an approval covers where that is no list of calls, and what lies behind it.
import { visibleLine } from "@hermes-action/base/text";
import type { JSX } from "preact";
import { LineDiff } from "../../components/diff.js";
import { Facts, Notice } from "../../components/parts.js";
import { ReceiptList } from "../../components/rows.js";
import { Block, Exact } from "../../components/text.js";
import { Link } from "../../router.js";
import { texts } from "../../settings.js";
import type { ApprovalPage } from "../../shapes.js";

function Quoted({ title, text, kind }: { title: string; text?: string; kind?: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <div>
      <p class="caption">{title}</p>
      <Block text={text} class={kind} />
    </div>
  );
}

export function Subject({ subject }: { subject: NonNullable<ApprovalPage["subject"]> }): JSX.Element | null {
  const t = texts.value.subject;
  switch (subject.kind) {
    case "calls":
      return null;
    case "skill":
      return (
        <div class="card padded stack">
          <Quoted title={t.scores} text={subject.scores} />
          <LineDiff diff={subject.diff} />
        </div>
      );
    case "command":
      return (
        <div class="card padded stack">
          <Notice tone="warn">
            <Exact text={t.dangerous(subject.why)} />
          </Notice>
          <Block text={subject.command} class="code" />
        </div>
      );
    case "task":
      return (
        <div class="card padded stack">
          <Notice tone="warn">{subject.powers}</Notice>
          <Quoted title={t.request} text={subject.request} />
          <Quoted title={t.draft} text={subject.draft} />
          {subject.texts.map(({ name, text }) => (
            <Quoted title={t.sentAlong(visibleLine(name))} text={text} />
          ))}
        </div>
      );
  }
}

export function Background({ page: { subject, besides, facts, pipeline } }: { page: ApprovalPage }): JSX.Element {
  const t = texts.value.subject;
  const calls = subject?.kind === "calls" ? subject : undefined;
  return (
    <>
      <ReceiptList title={t.besides} actions={besides} />
      <div class="background stack tight">
        <Quoted title={t.request} text={calls?.request} />
        <Quoted title={t.comment} text={calls?.comment} />
        {/* They are part of what a yes to a task covers. */}
        {facts.length > 0 && (
          <details open={!calls}>
            <summary>{t.details}</summary>
            <Facts facts={facts} />
          </details>
        )}
        {pipeline && <Link to={`/runs/${pipeline.runId}`}>{t.partOf(pipeline.name)}</Link>}
      </div>
    </>
  );
}
