import type { Env, Plan } from "@hermes-action/base";
import type { Launch, Runtime, Task } from "@hermes-action/runtime";

/** A plan together with the runtime that is to carry it out. */
export interface Assignment {
  plan: Plan;
  runtime: Runtime;
  env: Env;
  runSecret?: string;
}

export function taskOf({ plan, env, runSecret }: Assignment): Task {
  const { toolsets, forwardYolo } = plan.decision;
  return { prompt: plan.prompt, toolsets, forwardYolo, settings: plan.settings, env, runSecret };
}

/** Asks the runtime how it would run the plan. One that cannot say is not trusted to withhold tools. */
export async function describeLaunch(assignment: Assignment, signal?: AbortSignal): Promise<Launch> {
  const launch = await assignment.runtime.describe?.(taskOf(assignment), signal);
  return launch ?? { command: [], withholdsTools: false, warnings: [] };
}
