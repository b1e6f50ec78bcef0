import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { numberIn } from "../action/values.js";
import { signedCall } from "../api.js";
import { DayChart, Shares } from "../components/chart.js";
import { Icon } from "../components/icon.js";
import { Line } from "../components/inputs.js";
import { Button, Failure, Heading, Loaded, Meter, Notice } from "../components/parts.js";
import { dateOf, duration, monthName, percent, shortDate, usd } from "../format.js";
import { submitting, useTask } from "../hooks.js";
import { useQuery } from "../live.js";
import { route, setQuery } from "../router.js";
import { overview, texts, withHostFix } from "../settings.js";
import type { Costs as Figures } from "../shapes.js";

const sum = (values: readonly number[]): number => values.reduce((all, value) => all + value, 0);

function shifted(month: string, by: number): string {
  const date = new Date(month);
  date.setUTCMonth(date.getUTCMonth() + by);
  return date.toJSON().slice(0, 7);
}

function Raise(): JSX.Element {
  const [t, task] = [texts.value.costs, useTask()];
  const [limit, setLimit] = useState("");
  const digits = numberIn(limit);
  const raise = (): void => task.run(() => signedCall("budget.raise", { usd: Number(digits) }));
  return (
    <form class="form" onSubmit={submitting(raise)}>
      <Line label={t.newLimit} inputMode="decimal" required value={limit} onValue={setLimit} />
      {limit !== "" && !digits && <small class="invalid">{texts.value.edit.notANumber}</small>}
      <Failure error={task.error} />
      <div class="buttons">
        <Button kind="primary" disabled={task.isBusy || !digits}>
          {t.raise}
        </Button>
      </div>
    </form>
  );
}

function Spent({ figures }: { figures: Figures }): JSX.Element {
  const t = texts.value.costs;
  const models = sum(figures.profiles.map((profile) => profile.usd));
  // The overview's is fresher.
  const budget = figures.budget && (overview.value?.budget ?? figures.budget);
  const other = (figures.budget?.spentUsd ?? 0) - models;
  return (
    <div class="card padded stack tight">
      <p>
        <span class="amount">{usd(budget?.spentUsd ?? models)}</span>{" "}
        <span class="muted">{budget ? t.ofBudget(usd(budget.limitUsd)) : t.onModels}</span>
      </p>
      {budget && <Meter label={t.budget} value={budget.spentUsd} limit={budget.limitUsd} />}
      <p class="muted">
        {other >= 0.005 && `${t.split(usd(models), usd(other))} `}
        {t.estimated} {!overview.value?.budget && withHostFix(t.noBudget)}
      </p>
      {figures.isPartial && <Notice tone="warn">{t.partial}</Notice>}
      {budget?.isSpent && <Raise />}
    </div>
  );
}

function Month({ figures }: { figures: Figures }): JSX.Element {
  const t = texts.value.costs;
  const { days, profiles, decisions } = figures;
  const { medianSecondsToYes, ...counts } = decisions;
  const [answered, asked] = [counts.approved + counts.edited + counts.rejected, sum(Object.values(counts))];
  const taps = days.flatMap((day) => day.taps ?? []);
  // From the first day with a tap, or a host that began mid-month would look quieter than it is.
  const daysInUse = taps.length - Math.max(0, taps.findIndex(Boolean));
  const tiles = [
    [t.tapsADay, daysInUse > 0 ? (answered / daysInUse).toFixed(1) : "–"],
    [t.timeToYes, medianSecondsToYes === undefined ? "–" : duration(medianSecondsToYes)],
    [t.changed, answered > 0 ? percent(counts.edited + counts.rejected, answered) : "–"],
  ];
  const kinds = Object.keys(counts) as (keyof typeof counts)[];
  return (
    <>
      <Spent figures={figures} />
      <div class="columns">
        <DayChart title={t.byDay} days={days.map(({ date, usd: value }) => ({ date, value }))} format={usd} />
        <Shares
          title={t.byProfile}
          parts={profiles.map((one) => ({ name: one.profile, value: one.usd, shown: usd(one.usd) }))}
        />
      </div>
      {figures.decisionsFrom && <Notice tone="quiet">{t.keptFrom(shortDate(figures.decisionsFrom))}</Notice>}
      <dl class="tiles">
        {tiles.map(([label, value]) => (
          <div class="card">
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="columns">
        <DayChart title={t.tapsByDay} days={days.map(({ date, taps: value }) => ({ date, value }))} format={String} />
        <Shares
          title={t.decisions}
          parts={kinds.map((kind) => ({
            name: t.kinds[kind],
            value: counts[kind],
            shown: `${counts[kind]} · ${percent(counts[kind], asked)}`,
          }))}
        />
      </div>
    </>
  );
}

export function Costs(): JSX.Element {
  const t = texts.value;
  const current = dateOf(Date.now()).slice(0, 7);
  const month = route.value.query.get("month")?.match(/^2\d{3}-(0[1-9]|1[0-2])$/)?.[0] ?? current;
  return (
    <div class="page wide stack">
      <header class="spread">
        <Heading>{t.nav.costs}</Heading>
        <div class="stepper">
          <Button kind="small" label={t.costs.earlier} onClick={() => setQuery("month", shifted(month, -1))}>
            <Icon name="back" />
          </Button>
          <span aria-live="polite">{monthName(month)}</span>
          <Button
            kind="small"
            label={t.costs.later}
            disabled={month >= current}
            onClick={() => setQuery("month", shifted(month, 1))}
          >
            <Icon name="next" />
          </Button>
        </div>
      </header>
      <Loaded query={useQuery("console.costs", { month }, { restMs: 15_000 })}>
        {(figures) => <Month figures={figures} />}
      </Loaded>
    </div>
  );
}
