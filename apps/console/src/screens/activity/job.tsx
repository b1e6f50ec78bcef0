import type { JSX } from "preact";
import { call } from "../../api.js";
import {
  Button,
  Failure,
  Heading,
  Loaded,
  Notice,
  PlainNotice,
  Section,
  Status,
  stateOf,
} from "../../components/parts.js";
import { ReceiptList } from "../../components/rows.js";
import { Block, Plain } from "../../components/text.js";
import { clock, moment, who } from "../../format.js";
import { useTask } from "../../hooks.js";
import { useQuery } from "../../live.js";
import { Link } from "../../router.js";
import { language, texts } from "../../settings.js";
import type { JobPage } from "../../shapes.js";

type Log = NonNullable<JobPage["log"]>;

function describe(event: Log["events"][number]): string | undefined {
  const t = texts.value.job;
  if (event.type === "tool") return t.calls(event.name);
  if (event.type === "tool_result") return event.failed ? t.callFailed(event.name) : undefined;
  return event.type === "text" || event.type === "session" ? undefined : t.events[event.type];
}

function Progress({ log: { events, answer, diagnostics } }: { log: Log }): JSX.Element {
  const t = texts.value.job;
  const steps = events.flatMap((event) => (describe(event) ? { at: event.at, text: describe(event) ?? "" } : []));
  const said = answer || events.map((event) => (event.type === "text" ? event.text : "")).join("");
  return (
    <>
      {said.trim() && (
        <Section title={t.says}>
          <div class="card padded">
            <Block text={said.trim()} as={Plain} />
          </div>
        </Section>
      )}
      {steps.length > 0 && (
        <Section title={t.progress}>
          <div role="log">
            <ol class="timeline">
              {steps.map(({ at, text }) => (
                <li>
                  <time>{at && clock(at)}</time>
                  <Plain text={text} />
                </li>
              ))}
            </ol>
          </div>
        </Section>
      )}
      {diagnostics && (
        <details>
          <summary>{t.diagnostics}</summary>
          <Block text={diagnostics} class="code" as={Plain} />
        </details>
      )}
    </>
  );
}

function Page({ job }: { job: JobPage }): JSX.Element {
  const [t, task] = [texts.value, useTask()];
  const { id, status, log, receipts, approvalId, pendingId, nextJobId, pipeline } = job;
  const isOpen = ["queued", "running", "awaiting_approval"].includes(status);
  const trouble = job.why ?? (log?.error && `${log.error.message} ${log.error.hint}`);
  return (
    <>
      <header>
        <Heading back={["/activity/jobs", t.activity.tabs.jobs]}>
          <Plain text={job.title ?? job.presetName} />
        </Heading>
        <p class="result" aria-live="polite">
          <Status state={stateOf(job)} />
          <Plain text={[moment(job.at), t.modes[job.requestedMode], t.askedBy(who(job.askedBy))].join(" · ")} />
        </p>
      </header>
      {trouble && <PlainNotice tone={stateOf(job) === "failed" ? "bad" : "quiet"} text={trouble} />}
      {log?.truncated && <Notice tone="quiet">{t.run.cut}</Notice>}
      {status !== "succeeded" &&
        log?.job.warnings
          ?.filter((one) => one !== trouble && !job.why)
          .map((warning) => <PlainNotice tone="quiet" text={warning} />)}
      <div class="tools start">
        {pendingId && (
          <Link to={`/approvals/${pendingId}`} class="button primary">
            {t.job.review}
          </Link>
        )}
        {approvalId && approvalId !== pendingId && (
          <Link to={`/approvals/${approvalId}`} class="button">
            {t.job.approval}
          </Link>
        )}
        {nextJobId && (
          <Link to={`/jobs/${nextJobId}`} class="button">
            {t.job.nextRound}
          </Link>
        )}
        {pipeline && (
          <Link to={`/runs/${pipeline.runId}`} class="button">
            {t.subject.partOf(pipeline.name)}
          </Link>
        )}
        {isOpen && (
          <Button disabled={task.isBusy} onClick={() => task.run(() => call("jobs.cancel", { id }))}>
            {t.job.cancel}
          </Button>
        )}
      </div>
      <Failure error={task.error} />
      <ReceiptList title={t.job.actions} actions={receipts} />
      {log ? <Progress log={log} /> : <p class="muted">{t.job.erased}</p>}
    </>
  );
}

export function Job({ id }: { id: string }): JSX.Element {
  const query = useQuery("console.job", { id, language: language.value }, { keep: true });
  return (
    <article class="page stack">
      <Loaded query={query}>{(job) => <Page job={job} />}</Loaded>
    </article>
  );
}
