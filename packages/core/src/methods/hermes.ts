import { values as is } from "@hermes-action/config";
import * as shapes from "@hermes-action/reports/shapes";
import * as v from "valibot";
import { engine, id, LOCAL, nothing, optionalText, options } from "./common.js";
import { method } from "./method.js";

const gate = () => import("@hermes-action/engine/intercept");
const secret = is.nonEmptyText;

export const METHODS = {
  /** Decide on one tool call, from the text that Hermes gave its hook. */
  "gate.intercept": method({
    roles: ["hermes"],
    needs: "config",
    input: options({ profile: shapes.hookProfile, hookInput: is.text }),
    output: v.object({ block: optionalText, actionId: optionalText, reportedId: optionalText }),
    run: async (context, input) => (await gate()).intercept(context, input),
  }),

  /** List the gates that can decide about a tool. */
  "gate.explain": method({
    roles: LOCAL,
    needs: "config",
    input: options({ profile: is.text, tool: is.text }),
    output: v.object({ gates: v.array(shapes.Gate), final: v.optional(shapes.Gate) }),
    run: async (context, input) => (await engine()).explainTool(context, input),
  }),

  /** Signal that the plugin is in place in a run of ours. */
  "plugin.hello": method({
    roles: ["hermes"],
    needs: "store",
    input: options({
      job: secret,
      version: v.unknown(),
      tools: v.array(v.custom<{ name: string }>((tool) => v.is(v.object({ name: v.string() }), tool))),
    }),
    output: v.object({ withheld: v.array(v.string()) }),
    run: async (context, input) => (await engine()).plugin.hello(context, input),
  }),

  /** Decide on one tool call of a run of ours. */
  "plugin.call": method({
    roles: ["hermes"],
    needs: "config",
    input: options({
      job: secret,
      name: is.nonEmptyText,
      argsJson: is.text,
      server: optionalText,
      tool: optionalText,
      readOnlyHint: v.optional(is.flag),
      schemaHash: optionalText,
      sessionId: optionalText,
      directory: optionalText,
      waitSeconds: v.optional(v.number()),
    }),
    output: v.union([
      v.object({ pass: v.literal(true), actionId: optionalText }),
      v.object({ pass: v.literal(false), text: v.string() }),
    ]),
    run: async (context, input) => (await engine()).plugin.call(context, input),
  }),

  /** Tell whether a session belongs to a job that has been stopped. */
  "plugin.session": method({
    roles: ["hermes"],
    needs: "store",
    input: options({ job: optionalText, sessionId: is.nonEmptyText }),
    output: v.object({ refusal: optionalText }),
    run: async (context, input) => (await engine()).plugin.session(context, input),
  }),

  /** Write the receipt of an action that was started. */
  "plugin.result": method({
    roles: ["hermes"],
    needs: "store",
    input: options({
      job: secret,
      actionId: id,
      status: is.oneOf(["done", "failed", "nonzero", "unknown"]),
      result: optionalText,
    }),
    output: nothing,
    run: async (context, input) => (await engine()).plugin.result(context, input),
  }),

  /** Note that a rehearsal needs the results of its actions to go on. */
  "plugin.continue": method({
    roles: ["hermes"],
    needs: "store",
    input: options({ job: secret }),
    output: v.object({ text: v.string() }),
    run: async (context, input) => (await engine()).plugin.askForResults(context, input),
  }),

  /** Note that a rehearsal asks for an open-ended task. */
  "plugin.task": method({
    roles: ["hermes"],
    needs: "store",
    input: options({ job: secret, description: is.text, toolsets: is.list(is.text) }),
    output: v.object({ text: v.string() }),
    run: async (context, input) => (await engine()).plugin.askForTask(context, input),
  }),

  /** Tell which of these providers the budget keeps a profile from calling. */
  "plugin.budget": method({
    roles: ["hermes"],
    needs: "store",
    input: options({ job: optionalText, profile: is.nonEmptyText, providers: is.list(is.text) }),
    output: v.object({ stopped: v.array(v.string()), reply: optionalText }),
    run: async (context, input) => (await engine()).budget.stoppedProviders(context, input),
  }),

  /** Tell which of a profile's due cron jobs are held, for the budget or while the owner is away. */
  "plugin.schedules": method({
    roles: ["hermes"],
    needs: "store",
    input: options({ job: optionalText, profile: is.nonEmptyText, due: is.list(is.text) }),
    output: v.object({ held: v.array(v.string()) }),
    run: async (context, input) => (await engine()).budget.heldSchedules(context, input),
  }),

  /** Open a commit with its one-use token. */
  "plugin.open": method({
    roles: ["hermes"],
    needs: "store",
    input: options({ job: secret, approvalId: id }),
    output: v.object({ session: v.string(), servers: v.array(v.string()) }),
    run: async (context, input) => (await engine()).openCommit(context, input),
  }),

  /** Start a commit's next action, and hand it over. */
  "plugin.next": method({
    roles: ["hermes"],
    needs: "config",
    input: options({
      session: secret,
      available: v.optional(is.list(is.text)),
      schemas: v.optional(v.record(is.text, is.text)),
    }),
    output: v.object({
      action: v.nullable(v.object({ id: v.string(), name: v.string(), argsJson: v.string(), directory: optionalText })),
    }),
    run: async (context, input) => (await engine()).nextAction(context, input),
  }),
};
