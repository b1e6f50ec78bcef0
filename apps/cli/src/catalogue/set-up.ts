import { type Command, json, reporting } from "./command.js";
import { GATE } from "./gate.js";

export const SET_UP_COMMANDS: readonly Command[] = [
  {
    name: "doctor",
    summary: "Check the whole set-up, and say how to fix it",
    options: { probe: { description: "Also make one short model call" }, ...reporting },
    examples: ["doctor", "doctor --probe"],
    load: async () => (await import("../commands/doctor.js")).doctor,
  },
  GATE,
  {
    name: "init",
    summary: "Write a starter config for this project",
    options: {
      file: { value: "<path>", short: "f", description: "Where to write it (default: .hermes-action.yaml)" },
      force: { description: "Replace a file that exists" },
      ...json,
    },
    examples: ["init", "init --file ~/.config/hermes-action/config.yaml"],
    load: async () => (await import("../commands/init.js")).init,
  },
  {
    name: "trust",
    summary: "Accept this project's config, as it is now",
    options: { yes: { description: "Do not ask" }, revoke: { description: "Take the trust back" }, ...json },
    examples: ["trust", "trust --revoke"],
    load: async () => (await import("../commands/trust.js")).trust,
  },
  {
    name: "presets",
    summary: "List the presets",
    options: reporting,
    examples: ["presets --json"],
    load: async () => (await import("../commands/inspect.js")).presets,
  },
  {
    name: "status",
    summary: "Check that Hermes can be started",
    options: reporting,
    examples: ["status"],
    load: async () => (await import("../commands/inspect.js")).status,
  },
  {
    name: "capabilities",
    summary: "Show the runtime, presets and policy in force",
    options: reporting,
    examples: ["capabilities --json"],
    load: async () => (await import("../commands/inspect.js")).capabilities,
  },
  {
    name: "audit",
    summary: "Show the audit log, newest first",
    options: {
      since: { value: "<duration>", description: "Only the last 90s, 10m, 2h, 7d" },
      id: { value: "<id>", description: "Only this request, job or approval" },
      ...reporting,
    },
    examples: ["audit --since 2h"],
    load: async () => (await import("../commands/audit.js")).audit,
  },
];
