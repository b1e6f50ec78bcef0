import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Line, Select } from "../../components/inputs.js";
import { Button, Empty, Heading, Loaded } from "../../components/parts.js";
import { ByDay, JobLine, ReceiptRow, RunRow } from "../../components/rows.js";
import { type Query, useQuery } from "../../live.js";
import { Link, route, setQuery } from "../../router.js";
import { language, texts } from "../../settings.js";

const PAGE = 50;
const MOST = 1000;
const SHOWN = ["trouble", "done", "not_done"] as const;
const TABS = { receipts: "/activity", jobs: "/activity/jobs", runs: "/activity/runs" } as const;
export type Tab = keyof typeof TABS;

const given = (name: string): string | undefined => route.value.query.get(name)?.trim() || undefined;

function filterOf(limit: number) {
  const show = SHOWN.find((one) => one === given("show"));
  // A date field passes through the years 0002 and 0020 while it is being typed.
  const lastDay = given("until")?.match(/^2\d{3}-\d\d-\d\d$/)?.[0];
  return { language: language.value, search: given("search"), show, lastDay, limit };
}

interface ListProps {
  limit: number;
  onMore(): void;
}

interface Rows<T> {
  query: Query<T[]>;
  timeOf(item: T): string;
  children(item: T): JSX.Element;
}

function List<T>({ query, limit, onMore, ...rows }: ListProps & Rows<T>): JSX.Element {
  const t = texts.value.activity;
  const nothing =
    route.value.query.size > 0 ? (
      <Empty icon="activity" title={t.noMatch} />
    ) : (
      <Empty icon="activity" title={t.emptyTitle}>
        <p>{t.empty}</p>
        <Link to="/ask" class="button">
          {texts.value.askHermes}
        </Link>
      </Empty>
    );
  return (
    <div class="stack" aria-busy={query.isStale}>
      <Loaded query={query}>{(items) => (items.length === 0 ? nothing : <ByDay items={items} {...rows} />)}</Loaded>
      {query.data?.length === limit &&
        (limit < MOST ? <Button onClick={onMore}>{t.more}</Button> : <p class="muted">{t.pickADay}</p>)}
    </div>
  );
}

function Receipts(props: ListProps): JSX.Element {
  const query = useQuery("console.receipts", { ...filterOf(props.limit), profile: given("profile") }, { keep: true });
  return (
    <List {...props} query={query} timeOf={({ at }) => at}>
      {(action) => <ReceiptRow key={action.id} action={action} />}
    </List>
  );
}

function Jobs(props: ListProps): JSX.Element {
  return (
    <List {...props} query={useQuery("console.jobs", filterOf(props.limit), { keep: true })} timeOf={({ at }) => at}>
      {(job) => <JobLine key={job.id} job={job} />}
    </List>
  );
}

function Runs(props: ListProps): JSX.Element {
  const query = useQuery("pipelines.list", { limit: props.limit }, { keep: true });
  return (
    <List {...props} query={query} timeOf={({ createdAt }) => createdAt}>
      {(run) => <RunRow key={run.id} run={run} />}
    </List>
  );
}

const bound = (name: string) => ({
  value: route.value.query.get(name) ?? "",
  onValue: (value: string) => setQuery(name, value),
});

function ProfileFilter(): JSX.Element {
  const t = texts.value.activity;
  const { profiles = [] } = useQuery("console.health", {}, { restMs: 60_000 }).data ?? {};
  const options = [["", t.everyProfile] as const, ...profiles.map(({ name }) => [name, name] as const)];
  return <Select label={texts.value.profile} options={options} {...bound("profile")} />;
}

export function Activity({ tab }: { tab: Tab }): JSX.Element {
  const t = texts.value.activity;
  const [limit, setLimit] = useState(PAGE);
  const Shown = { receipts: Receipts, jobs: Jobs, runs: Runs }[tab];
  return (
    <div class="page stack">
      <Heading>{texts.value.nav.activity}</Heading>
      <nav class="tabs" aria-label={t.kinds}>
        {(Object.keys(TABS) as Tab[]).map((one) => (
          <Link to={TABS[one]} aria-current={one === tab ? "page" : undefined}>
            {t.tabs[one]}
          </Link>
        ))}
      </nav>
      {tab !== "runs" && (
        <search class="filters">
          <Line label={t.search} type="search" maxLength={200} placeholder={t.searchFor[tab]} {...bound("search")} />
          <Select
            label={t.show}
            options={[["", t.everything], ...SHOWN.map((one) => [one, t.shown[one]] as const)]}
            {...bound("show")}
          />
          {tab === "receipts" && <ProfileFilter />}
          <Line label={t.until} type="date" {...bound("until")} />
        </search>
      )}
      <Shown limit={limit} onMore={() => setLimit(Math.min(MOST, limit * 2))} />
    </div>
  );
}
