// A request as a whole.
import {
  Action,
  Approval,
  ErrorInfo,
  Job,
  JobResult,
  RequestResult,
  RunEvent,
  RunResult,
  StartedRun,
} from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import { idempotencyKey, Request } from "@hermes-action/engine/request";
import * as v from "valibot";
import { ASKERS, byId, engine, id, LOCAL, optionalText, options, timeoutSeconds } from "./common.js";
import { method } from "./method.js";

export const METHODS = {
  /** Queue a request as a run, and return its job's id and what is planned for it. */
  "requests.start": method({
    roles: [...LOCAL, "agent"],
    needs: "config",
    input: Request,
    output: StartedRun,
    run: async (context, request) => (await engine()).startRun(context, request),
  }),

  /** Return the result of such a run as it stands, without its command and prompt. */
  "requests.result": method({
    roles: [...LOCAL, "agent"],
    needs: "store",
    input: options({ id, repeated: v.optional(is.flag) }),
    output: RunResult,
    run: async (context, input) => (await engine()).resultOfRun(context, input),
  }),

  /** Run a request, and return its result. An operator's runs in their own process; any other goes through the queue. */
  "requests.run": method({
    roles: [...LOCAL, "agent"],
    needs: "config",
    input: Request,
    output: RunResult,
    async run(context, request) {
      const { role, via } = context.caller;
      if (via === "http" || role === "agent") return (await engine()).runThroughQueue(context, request);
      return (await import("@hermes-action/engine/direct")).runDirectly(context, request);
    },
  }),

  /** Wait until the request of a job or an approval has ended, through every approval and round. With a cursor in `after`, at first "", return whenever there is news. */
  "requests.wait": method({
    roles: ASKERS,
    needs: "store",
    input: options({ id, timeoutSeconds, after: optionalText }),
    output: v.object({
      ...RequestResult.entries,
      events: v.optional(v.array(RunEvent)),
      cursor: v.optional(v.string()),
    }),
    run: async (context, input) => (await engine()).waitForRequest(context, input),
  }),

  /** Return what a run, or with `queued` a job, would start. Nothing is run, stored or audited. */
  "requests.dryRun": method({
    roles: ASKERS,
    needs: "config",
    input: v.strictObject({ ...Request.entries, queued: v.optional(is.flag) }, Request.message),
    output: RunResult,
    run: async (context, request) => (await import("@hermes-action/engine/dry-run")).dryRun(context, request),
  }),

  /** Return what an idempotency key has started. */
  "requests.find": method({
    roles: ["automation", "agent"],
    needs: "store",
    input: options({ idempotencyKey }),
    output: v.nullable(v.object({ kind: v.picklist(["job", "approval", "run"]), id: v.string() })),
    run: async (context, input) => (await engine()).requests.find(context, input),
  }),

  /** Follow a job through its approval and revisions to the latest job. */
  "requests.follow": method({
    roles: ["automation"],
    needs: "store",
    input: byId,
    output: v.object({ job: JobResult, approval: v.optional(Approval) }),
    run: async (context, input) => (await engine()).requests.follow(context, input),
  }),

  /** Return where the request of a job or an approval stands, with the receipts of all its rounds. */
  "requests.trace": method({
    roles: ASKERS,
    needs: "store",
    input: options({ kind: is.oneOf(["job", "approval"]), id }),
    output: v.object({
      job: v.optional(Job),
      error: v.optional(ErrorInfo),
      active: v.optional(Job),
      waitsForResume: v.optional(v.literal(true)),
      approval: v.optional(Approval),
      receipts: v.array(Action),
    }),
    run: async (context, input) => (await engine()).trace(context, input),
  }),

  /** Stop a job's request, unless a person has said yes to it. */
  "requests.withdraw": method({
    roles: ["automation"],
    needs: "store",
    input: byId,
    output: v.object({ withdrawn: v.boolean() }),
    run: async (context, input) => (await engine()).requests.withdraw(context, input),
  }),

  /** Audit a refusal that the caller has decided on. */
  "requests.recordRefusal": method({
    roles: ["automation"],
    needs: "store",
    input: options({
      outcome: is.label,
      requestId: v.optional(id),
      skill: v.optional(is.text),
      profile: v.optional(is.text),
    }),
    output: v.null(),
    run: async (context, input) => (await engine()).requests.recordRefusal(context, input),
  }),
};
