// The queue.
import { Approval, JOB_STATES, Job, JobFiles, JobLog, JobResult, RunEvent } from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import { ROLES } from "@hermes-action/engine/context";
import { Request } from "@hermes-action/engine/request";
import * as shapes from "@hermes-action/reports/shapes";
import * as v from "valibot";
import { ASKERS, byId, engine, id, limit, options, search, timeoutSeconds } from "./common.js";
import { method } from "./method.js";

export const METHODS = {
  /** Queue a request. Only through MCP can an execute become an approval instead. */
  "jobs.submit": method({
    roles: ROLES,
    needs: "config",
    input: Request,
    output: v.union([v.object({ job: Job, repeated: v.boolean() }), v.object({ approval: Approval })]),
    run: async (context, request) => (await engine()).submit(context, request),
  }),

  /** Return a job, without its output. */
  "jobs.get": method({
    roles: ASKERS,
    needs: "store",
    input: byId,
    output: Job,
    run: async (context, input) => (await engine()).jobs.get(context, input),
  }),

  /** List jobs, newest first. */
  "jobs.list": method({
    roles: ASKERS,
    needs: "store",
    input: options({ status: v.optional(is.oneOf(JOB_STATES)), search, limit }),
    output: v.array(Job),
    run: async (context, input) => (await engine()).jobs.list(context, input),
  }),

  /** Return a job as it is now, with its output if it has finished. */
  "jobs.result": method({
    roles: ASKERS,
    needs: "store",
    input: byId,
    output: JobResult,
    run: async (context, input) => (await engine()).jobs.result(context, input),
  }),

  /** Wait until a job has finished, or has events after the cursor `after`. */
  "jobs.wait": method({
    roles: ASKERS,
    needs: "store",
    input: options({
      id,
      timeoutSeconds,
      after: v.optional(shapes.whole),
      part: v.optional(options({ offset: shapes.whole, bytes: shapes.whole })),
    }),
    output: v.object({ job: JobResult, events: v.array(RunEvent), cursor: v.number() }),
    run: async (context, input) => (await engine()).jobs.wait(context, input),
  }),

  /** Return what a job has done so far: its events after the cursor `after`, Hermes' diagnostics and its receipts. */
  "jobs.logs": method({
    roles: ASKERS,
    needs: "store",
    input: options({ id, after: v.optional(shapes.whole) }),
    output: JobLog,
    run: async (context, input) => (await engine()).jobLog.read(context, input),
  }),

  /** Wait until a job has events after the cursor `after`, or has ended, and return its log from there. */
  "jobs.logs.wait": method({
    roles: ASKERS,
    needs: "store",
    input: options({ id, after: v.optional(shapes.whole), timeoutSeconds }),
    output: JobLog,
    run: async (context, input) => (await engine()).jobLog.wait(context, input),
  }),

  /** List the files that a job's request has made. */
  "jobs.files": method({
    roles: ASKERS,
    needs: "store",
    input: byId,
    output: JobFiles,
    run: async (context, input) => (await engine()).madeFiles.list(context, input),
  }),

  /** Return up to 1 MiB of one of those files, from the byte `offset`. */
  "jobs.files.get": method({
    roles: ASKERS,
    needs: "store",
    input: options({ id, name: is.nonEmptyText, offset: v.optional(shapes.whole, 0) }),
    output: v.object({ base64: v.string(), bytes: v.number(), modifiedAt: v.string() }),
    run: async (context, input) => (await engine()).madeFiles.read(context, input),
  }),

  /** Stop a job, or keep it from starting. */
  "jobs.cancel": method({
    roles: ROLES,
    needs: "store",
    input: byId,
    output: JobResult,
    run: async (context, input) => (await engine()).jobs.cancel(context, input),
  }),
};
