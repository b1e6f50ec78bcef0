import * as v from "valibot";
import { anObject } from "../support/fields.js";
import { defineTool, READS } from "../support/tool.js";

export const capabilities = defineTool({
  name: "hermes_capabilities",
  description: "The runtime, presets and policy in force.",
  input: {},
  output: {
    bridge: anObject,
    runtime: anObject,
    presets: v.array(anObject),
    policy: anObject,
    liveDiscovery: anObject,
  },
  hints: READS,
  run: async (_, { client }) => ({ data: await client.call("capabilities", {}) }),
});

export const presets = defineTool({
  name: "hermes_presets",
  description: "The presets by name: what each is for, and its skills and toolsets.",
  input: {},
  output: {},
  hints: READS,
  run: async (_, { client }) => ({ data: await client.call("presets", {}) }),
});

export const status = defineTool({
  name: "hermes_status",
  description: "Whether Hermes can be started, and its version. It spends no tokens.",
  input: {},
  output: { command: v.string(), available: v.boolean(), version: v.string() },
  hints: READS,
  run: async (_, { client }) => ({ data: await client.call("status", {}) }),
});
