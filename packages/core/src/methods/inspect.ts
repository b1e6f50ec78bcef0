import { values as is } from "@hermes-action/config";
import { ROLES } from "@hermes-action/engine/context";
import { agentSettings } from "@hermes-action/reports/agent-settings";
import * as shapes from "@hermes-action/reports/shapes";
import * as v from "valibot";
import { ASKERS, inspect, LOCAL, nothing, options } from "./common.js";
import { method } from "./method.js";

const doctor = () => import("@hermes-action/doctor");

export const METHODS = {
  /** Return the presets as they are configured. */
  presets: method({
    roles: ROLES,
    needs: "config",
    input: nothing,
    output: v.record(v.string(), shapes.PresetInfo),
    run: async (context) => (await inspect()).listPresets(context),
  }),

  /** Tell whether Hermes can be started, and its version. */
  status: method({
    roles: ASKERS,
    needs: "config",
    input: nothing,
    output: shapes.RuntimeStatus,
    run: async (context) => (await inspect()).runtimeStatus(context),
  }),

  /** Return the runtime, presets and policy in force. */
  capabilities: method({
    roles: ASKERS,
    needs: "config",
    input: nothing,
    output: shapes.Capabilities,
    run: async (context) => (await inspect()).capabilities(context),
  }),

  /** List a profile's live tools, and what a rehearsal does with each. It installs the plugin if need be. */
  tools: method({
    roles: LOCAL,
    needs: "config",
    input: options({ profile: v.optional(is.profile) }),
    output: shapes.ToolReport,
    run: async (context, input) => {
      const [{ reportTools }, { linkCommand }] = await Promise.all([doctor(), import("../worker/start.js")]);
      return reportTools(context, input, linkCommand(context.env));
    },
  }),

  /** Return what an MCP server needs to know to list and run its tools. */
  agentSettings: method({
    roles: ["agent"],
    needs: "config",
    input: nothing,
    output: shapes.AgentSettings,
    run: async (context) => agentSettings(context),
  }),

  /** Check the config, Hermes and our own state. It spends no tokens. */
  doctor: method({
    roles: LOCAL,
    needs: "store",
    input: nothing,
    output: v.array(shapes.Check),
    run: async (context) => (await doctor()).diagnose(context, context.withConfig),
  }),

  /** End the jobs of dead processes, apply retention and restart the queue, if there is a store. */
  recover: method({
    roles: ROLES,
    needs: "store",
    input: nothing,
    output: v.null(),
    run: async (context) => (await inspect()).recoverIfStored(context),
  }),
};
