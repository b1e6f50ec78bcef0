// Pipelines and their runs.
import { PipelineRun, RUN_STATES } from "@hermes-action/base";
import { values as is } from "@hermes-action/config";
import { ROLES } from "@hermes-action/engine/context";
import { idempotencyKey, inlineDocument, sendableText } from "@hermes-action/engine/request";
import * as shapes from "@hermes-action/reports/shapes";
import * as v from "valibot";
import { ASKERS, byId, id, inspect, limit, nothing, options, since, timeoutSeconds } from "./common.js";
import { method } from "./method.js";

const pipelines = () => import("@hermes-action/pipelines");

export const METHODS = {
  /** List the pipelines that the config defines. */
  "pipelines.configured": method({
    roles: ROLES,
    needs: "config",
    input: nothing,
    output: v.array(shapes.PipelineInfo),
    run: async (context) => (await inspect()).listPipelines(context),
  }),

  /** Start a run. It goes on if the caller ends. */
  "pipelines.start": method({
    roles: ROLES,
    needs: "config",
    input: options({
      name: is.nonEmptyText,
      input: v.optional(sendableText),
      context: v.optional(is.list(inlineDocument)),
      mode: v.optional(is.mode),
      idempotencyKey: v.optional(idempotencyKey),
    }),
    output: PipelineRun,
    run: async (context, input) => (await pipelines()).start(context, input),
  }),

  /** Return a run, with its answers while they are kept. */
  "pipelines.get": method({
    roles: ROLES,
    needs: "store",
    input: byId,
    output: PipelineRun,
    run: async (context, input) => (await pipelines()).get(context, input),
  }),

  /** List runs, newest first and without content. */
  "pipelines.list": method({
    roles: ROLES,
    needs: "store",
    input: options({
      status: v.optional(is.oneOf(RUN_STATES)),
      name: v.optional(is.text),
      since,
      limit,
    }),
    output: v.array(PipelineRun),
    run: async (context, input) => (await pipelines()).list(context, input),
  }),

  /** Wait until a run has ended or waits only for people, or differs from the cursor `after`. */
  "pipelines.wait": method({
    roles: ASKERS,
    needs: "store",
    input: options({ id, timeoutSeconds, after: v.optional(is.text) }),
    output: v.object({ run: PipelineRun, cursor: v.optional(v.string()) }),
    run: async (context, input) => (await pipelines()).wait(context, input),
  }),

  /** Stop a run: its jobs are cancelled and its approvals rejected. */
  "pipelines.cancel": method({
    roles: ROLES,
    needs: "store",
    input: byId,
    output: PipelineRun,
    run: async (context, input) => (await pipelines()).cancel(context, input),
  }),
};
