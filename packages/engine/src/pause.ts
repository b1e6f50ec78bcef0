// Stop means stop: the owner's switch for everything. None of it needs a config.
import {
  type Action,
  type Controls,
  compact,
  type Pause,
  type PauseReport,
  stateDirectory,
  toBridgeError,
  type Unreachable,
  unlessRefused,
} from "@hermes-action/base";
import {
  type ActionRecord,
  Clock,
  isFinished,
  type JobRecord,
  PauseFile,
  type PauseRecord,
  type Store,
} from "@hermes-action/jobs";
import { clearEstop, hermesRoot, profileHome, reachableProfiles, setEstop } from "@hermes-action/runtime/home";
import { hookFault } from "@hermes-action/runtime/hook";
import { budgetOf } from "./budget/state.js";
import { actorOf, newTarget } from "./context/audit.js";
import { type Context, visibleTo } from "./context/context.js";
import { askAgainForCommits, endPause } from "./pause/state.js";
import { watchStore } from "./recover.js";
import { stopDirectly, stopWithoutOwner } from "./run/orphan.js";
import { actionView } from "./views/actions.js";
import { jobView } from "./views/jobs.js";
import { iso } from "./views/times.js";

// The reply must come while the owner is still looking. What takes longer is listed as out of reach.
const PATIENCE_MS = 3000;

const UNRECORDED = "The store cannot be written, as on a full disk. The pause holds, and so do its cancels.";

type Report = Omit<PauseReport, "pause" | "wasPaused">;

export function pauseView({ since, by, reason, estop }: PauseRecord): Pause {
  return compact({ since: iso(since), by, reason, estop });
}

const currentAction = (store: Store, commit: JobRecord): ActionRecord | undefined =>
  store.actions.ofJob(commit.id).find(({ status }) => status === "started");

/** A call that has been sent cannot be taken back, and killing its commit would only lose the answer. A command can be stopped. */
function mustBeKilled(store: Store, job: JobRecord): boolean {
  if (job.kind !== "commit") return true;
  const current = currentAction(store, job);
  return current ? current.timing === "command" : store.actions.ofJob(job.id).some(({ status }) => status !== "done");
}

/** Returns the jobs that it has reached. */
function stopWork(context: Context, store: Store): { ids: string[]; askedAgain: string[] } {
  const actor = actorOf(context);
  const commits = store.jobs.openCommits();
  const others = store.jobs.running().filter(({ kind }) => kind !== "commit");
  for (const { id } of others) store.cancel(id, actor, "paused");
  const askedAgain = askAgainForCommits(store).map(({ id }) => id);
  for (const commit of commits) if (mustBeKilled(store, commit)) store.jobs.cancel(commit.id, actor, "paused");
  return { ids: [...others, ...commits].map(({ id }) => id), askedAgain };
}

function reportOn(context: Context, store: Store, ids: readonly string[]): Omit<Report, "askedAgain"> {
  const principal = visibleTo(context);
  const all = ids.map((id) => store.jobs.find(id));
  // Its owner is suspended, or slow.
  for (const { status, cancelledBy, process } of all)
    if (status === "running" && cancelledBy && process) stopWithoutOwner(process);
  const jobs = all.filter(({ origin }) => !principal || origin.principal === principal);
  const actions = [...new Map(jobs.flatMap(({ id }) => store.actions.ofJob(id)).map((one) => [one.id, one])).values()];
  const views = (test: (action: ActionRecord) => boolean): Action[] => actions.filter(test).map(actionView);
  const inFlight = store.actions.search({ status: "started", principal, limit: 1000 }).reverse();
  const isInFlight = ({ id }: JobRecord): boolean => inFlight.some(({ commitJobId }) => commitJobId === id);
  return {
    stopped: jobs.map(jobView),
    done: views(({ startedAt, status }) => startedAt !== undefined && status !== "started"),
    notDone: views(({ startedAt }) => startedAt === undefined),
    unreachable: [
      ...inFlight.map((action): Unreachable => ({ code: "in_flight", action: actionView(action) })),
      ...jobs
        .filter(
          (job) => !isInFlight(job) && (!isFinished(job.status) || store.content.report(job.id)?.mayStillBeRunning),
        )
        .map(({ id }): Unreachable => ({ code: "job_running", jobId: id })),
    ],
  };
}

/** For a store that cannot be written, as on a full disk. The jobs are cancelled as `jobs cancel` would then do it. */
async function stopUnrecorded(context: Context, store: Store): Promise<Report> {
  const running = store.jobs.running();
  // Any other commit finds the pause before its next action.
  const jobs = running.filter((job) => job.kind !== "commit" || currentAction(store, job)?.timing === "command");
  store.cancels.leave(
    jobs.map(({ id }) => id),
    actorOf(context),
  );
  const isStopped = async (job: JobRecord): Promise<boolean> =>
    !!job.process && (await stopDirectly([job])).length === 0;
  const ended = new Set(await Promise.all(jobs.map(async (job) => (await isStopped(job)) && job.id)));
  const { stopped, unreachable, ...actions } = reportOn(
    context,
    store,
    running.map(({ id }) => id),
  );
  return {
    ...actions,
    stopped: stopped.map((job) => (ended.has(job.id) ? { ...job, status: "cancelled" } : job)),
    askedAgain: [],
    unreachable: [
      ...unreachable.filter((one) => one.code !== "job_running" || !ended.has(one.jobId)),
      { code: "fault", message: UNRECORDED },
    ],
  };
}

async function stopAndReport(context: Context, begin: () => void): Promise<Report> {
  const store = await context.store();
  const recorded = unlessRefused(["state_unavailable"], () =>
    store.atomically(() => {
      // A resume may have come in between.
      begin();
      store.audit.add(newTarget(context), { phase: "paused" });
      return stopWork(context, store);
    }),
  );
  if (!recorded) return stopUnrecorded(context, store);
  const { ids, askedAgain } = recorded;
  for await (const _ of watchStore(store, { signal: context.signal, limitMs: PATIENCE_MS }))
    if (ids.every((id) => isFinished(store.jobs.find(id).status))) break;
  const principal = visibleTo(context);
  const isVisible = (id: string): boolean => !principal || store.approvals.find(id).origin.principal === principal;
  return { ...reportOn(context, store, ids), askedAgain: askedAgain.filter(isVisible) };
}

export async function pause(context: Context, { reason }: { reason?: string }): Promise<PauseReport> {
  const file = new PauseFile(stateDirectory(context.env));
  const root = hermesRoot(context.env);
  const wasPaused = file.current() !== undefined;
  const faults = new Set<string>();
  const begin = (): PauseRecord => {
    const begun = file.begin({
      since: new Clock(stateDirectory(context.env)).believed(),
      by: context.caller.label ?? context.caller.id,
      reason,
      root,
    });
    try {
      setEstop(root);
    } catch (error) {
      faults.add(`Hermes' ESTOP could not be set. ${toBridgeError(error).message}`);
    }
    return begun;
  };
  const begun = begin();
  const report = await stopAndReport(context, begin).catch((error: unknown) => {
    faults.add(`Running jobs could not be stopped, though they can start no action. ${toBridgeError(error).message}`);
    return { stopped: [], done: [], notDone: [], askedAgain: [], unreachable: [] };
  });
  const profiles = reachableProfiles(root).filter((profile) => hookFault(profile, profileHome(root, profile)));
  const unreachable: Unreachable[] = [
    ...report.unreachable,
    ...(profiles.length > 0 ? [{ code: "ungated", profiles } as const] : []),
    ...[...faults].map((message) => ({ code: "fault", message }) as const),
  ];
  return { pause: pauseView(begun), wasPaused, ...report, unreachable };
}

export async function resume(context: Context): Promise<{ wasPaused: boolean }> {
  const store = await context.store();
  return store.atomically(() => {
    const current = store.pause.current();
    for (const root of [current?.root ?? [], hermesRoot(context.env)].flat()) clearEstop(root);
    if (!current) return { wasPaused: false };
    store.audit.add(newTarget(context), { phase: "resumed" });
    endPause(store, current);
    return { wasPaused: true };
  });
}

export async function controls(context: Context): Promise<Controls> {
  const store = await context.store();
  const [current, away] = [store.pause.current(), store.controls.away()];
  // An agent is told of the pause, as each refusal would tell it, but nothing of the owner's time, money or work.
  const principal = visibleTo(context);
  return compact({
    pause: current && pauseView(current),
    away: !principal && away ? { until: iso(away.until) } : undefined,
    budget: principal ? undefined : budgetOf(context.env, store),
    counts: {
      running: store.jobs.count("running", principal),
      queued: store.jobs.count("queued", principal),
      waiting: store.approvals.count("awaiting_approval", principal),
      grants: store.grants.count("active", principal),
    },
  });
}
