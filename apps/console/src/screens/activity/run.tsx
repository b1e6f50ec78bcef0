import type { JSX } from "preact";
import { call } from "../../api.js";
import { Button, Failure, Heading, Loaded, Notice, PlainNotice, Section, Status } from "../../components/parts.js";
import { Block, Plain } from "../../components/text.js";
import { moment } from "../../format.js";
import { useTask } from "../../hooks.js";
import { useQuery } from "../../live.js";
import { texts } from "../../settings.js";
import { Graph } from "./graph.js";

export function Run({ id }: { id: string }): JSX.Element {
  const [t, task] = [texts.value, useTask()];
  return (
    <article class="page stack">
      <Loaded query={useQuery("pipelines.get", { id })}>
        {({ pipeline, status, createdAt, steps, answers = [] }) => (
          <>
            <header>
              <Heading back={["/activity/runs", t.activity.tabs.runs]}>{pipeline}</Heading>
              <p class="result" aria-live="polite">
                <Status state={status} />
                {moment(createdAt)}
              </p>
            </header>
            <Graph steps={steps} />
            {steps.map(
              ({ name, error }) => error && <PlainNotice tone="bad" text={`${name}: ${error.message} ${error.hint}`} />,
            )}
            {(status === "running" || status === "awaiting_approval") && (
              <div class="tools start">
                <Button disabled={task.isBusy} onClick={() => task.run(() => call("pipelines.cancel", { id }))}>
                  {t.run.cancel}
                </Button>
              </div>
            )}
            <Failure error={task.error} />
            {answers.map(({ step, text, truncated }) => (
              <Section title={t.run.answerOf(step)}>
                {truncated && <Notice tone="quiet">{t.run.cut}</Notice>}
                <div class="card padded">
                  <Block text={text} as={Plain} />
                </div>
              </Section>
            ))}
          </>
        )}
      </Loaded>
    </article>
  );
}
