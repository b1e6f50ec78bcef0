import { ownTurn, type RunResult, stateDirectory } from "@hermes-action/base";
import { effectivePreset } from "@hermes-action/config";
import type { Part } from "@hermes-action/jobs";
import { acts } from "@hermes-action/policy";
import { HermesCli } from "@hermes-action/runtime";
import type { Bridge, WaitOptions } from "./api.js";
import type { Confirm, Delegation } from "./consent/agent.js";
import { capabilities, listPresets, runtimeStatus } from "./inspect.js";
import { type Pipelines, pipelinesOf } from "./pipelines/api.js";
import type { Approval, JobResult } from "./record/views.js";
import type { AgentRequest } from "./resolve/request.js";
import type { Agent, BridgeOptions } from "./scope.js";
import { openSession } from "./session.js";

/** The bridge as a model may use it. It has no way to run or approve an execute without `Confirm`. */
export interface AgentBridge extends Pick<Bridge, "presets" | "status" | "capabilities" | "close"> {
  /** How long a call may wait for its job. */
  waitSeconds: number;
  /** False if some preset declares a toolset that acts to be read-only, or this Hermes or an endpoint may let others through. */
  plansAreReadOnly: boolean;
  dryRun(request: AgentRequest): Promise<RunResult>;
  delegate(request: AgentRequest, confirm: Confirm): Promise<Delegation>;
  jobs: Pick<Bridge["jobs"], "get" | "list" | "cancel"> & {
    /** The result holds only that part of the answer, which a model reads in pages. */
    waitForPart(id: string, part: Part, options: WaitOptions): Promise<JobResult>;
  };
  pipelines: Pipelines;
  approvals: Pick<Bridge["approvals"], "get" | "list" | "reject"> & {
    prepare(request: Omit<AgentRequest, "mode" | "sessionId">): Promise<Approval>;
    approve(id: string, confirm: Confirm): Promise<Delegation>;
  };
}

/** Reads the config afresh, so a server that opens one per call needs no restart. */
export async function openAgentBridge(
  options: Pick<BridgeOptions, "cwd" | "env" | "configPath">,
  agent: Agent,
): Promise<AgentBridge> {
  await ownTurn();
  const { scope, call, stored, close } = openSession(options, agent);
  const { config } = scope;
  return {
    waitSeconds: config.mcp.wait,
    get plansAreReadOnly() {
      const hermes = new HermesCli({
        command: config.runtime.command,
        env: scope.env,
        stateDirectory: stateDirectory(scope.env),
      });
      const declaresActing = (preset: string): boolean => effectivePreset(config, preset).read_only_toolsets.some(acts);
      const { adapter, endpoints } = config.runtime;
      if (adapter === "hermes-api" && endpoints.some(({ read_only }) => read_only)) return false;
      return !Object.keys(config.presets).some(declaresActing) && !hermes.isKnownToLeak();
    },
    dryRun: stored(({ agent }) => agent.dryRun),
    delegate: stored(({ agent }) => agent.delegate),
    jobs: {
      get: stored(({ jobs }) => jobs.get),
      list: stored(({ jobs }) => jobs.list),
      waitForPart: stored(({ jobs }) => jobs.waitForPart),
      cancel: stored(({ cancel }) => cancel),
    },
    approvals: {
      prepare: stored(({ agent }) => agent.prepare),
      approve: stored(({ agent }) => agent.approveByForm),
      get: stored(({ approvals }) => approvals.get),
      list: stored(({ approvals }) => approvals.list),
      reject: stored(({ approvals }) => approvals.reject),
    },
    pipelines: pipelinesOf({ scope, stored }),
    presets: () => call(() => listPresets(scope)),
    status: () => call(() => runtimeStatus(scope)),
    capabilities: () => call(() => capabilities(scope)),
    close,
  };
}
