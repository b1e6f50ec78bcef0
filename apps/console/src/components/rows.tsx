// The lines of a list, each of which leads to its own page.

import { groupBy } from "@hermes-action/base/objects";
import type { ComponentChildren, JSX } from "preact";
import { clock, dateOf, dayName, who } from "../format.js";
import { Link } from "../router.js";
import { texts } from "../settings.js";
import type { ActionRow, JobRow, Run } from "../shapes.js";
import { type IconName, Tile } from "./icon.js";
import { Section, Status, stateOf } from "./parts.js";
import { Exact, Plain } from "./text.js";

interface RowProps {
  to: string;
  icon: IconName;
  title: ComponentChildren;
  /** Somebody else's words may be among them. */
  details: (string | false | undefined)[];
  end?: ComponentChildren;
  /** What the owner should do about it. */
  advice?: string | false;
  isCurrent?: boolean;
}

export function Row({ to, icon, title, details, end, advice, isCurrent }: RowProps): JSX.Element {
  return (
    <li>
      <Link to={to} class={advice ? "row needs-you" : "row"} aria-current={isCurrent ? "true" : undefined}>
        <Tile name={icon} />
        <span class="row-text">
          <span class="row-title">{title}</span>
          <span class="row-details">
            <Plain text={details.filter(Boolean).join(" · ")} />
          </span>
          {advice && (
            <span class="row-advice">
              <Plain text={advice} />
            </span>
          )}
        </span>
        {end}
      </Link>
    </li>
  );
}

export function adviceOn({ status, server, tool, note }: ActionRow): string | false {
  if (note || (status !== "unknown" && status !== "failed")) return false;
  return texts.value.advice[status](server ?? tool);
}

export function ReceiptRow({ action }: { action: ActionRow }): JSX.Element {
  const { id, kind, headline, at, profile, allowedBy, status, note } = action;
  const t = texts.value;
  return (
    <Row
      to={`/actions/${id}`}
      icon={kind}
      title={<Exact text={headline} />}
      details={[clock(at), profile, allowedBy && t.allowedBy(who(allowedBy)), note && t.found[note.found ?? "noted"]]}
      advice={adviceOn(action)}
      end={<Status state={status} />}
    />
  );
}

export function ReceiptList({ title, actions }: { title: string; actions: readonly ActionRow[] }): JSX.Element | null {
  if (actions.length === 0) return null;
  return (
    <Section title={title}>
      <ul class="card rows">
        {actions.map((action) => (
          <ReceiptRow key={action.id} action={action} />
        ))}
      </ul>
    </Section>
  );
}

export function JobLine({ job }: { job: JobRow }): JSX.Element {
  const state = stateOf(job);
  return (
    <Row
      to={`/jobs/${job.id}`}
      icon="task"
      title={<Plain text={job.title ?? job.presetName} />}
      details={[clock(job.at), texts.value.modes[job.requestedMode], who(job.askedBy)]}
      advice={["failed", "timed_out", "interrupted"].includes(state) && (job.why ?? texts.value.advice.job)}
      end={<Status state={state} />}
    />
  );
}

export function RunRow({ run }: { run: Run }): JSX.Element {
  const done = run.steps.filter(({ status }) => status === "succeeded").length;
  const details = [clock(run.createdAt), texts.value.stepsDone(done, run.steps.length)];
  return (
    <Row to={`/runs/${run.id}`} icon="run" title={run.pipeline} details={details} end={<Status state={run.status} />} />
  );
}

interface ByDayProps<T> {
  /** Newest first. */
  items: readonly T[];
  timeOf(item: T): string;
  children(item: T): JSX.Element;
}

export function ByDay<T>({ items, timeOf, children }: ByDayProps<T>): JSX.Element {
  const days = groupBy(items, (item) => dateOf(timeOf(item)));
  return (
    <>
      {[...days].map(([date, ofDay]) => (
        <Section key={date} title={dayName(timeOf(ofDay[0]))}>
          <ul class="card rows">{ofDay.map(children)}</ul>
        </Section>
      ))}
    </>
  );
}
