import { type Command, reporting } from "./command.js";

const wait = { description: "Wait until the run has ended or only waits for people" };

export const PIPELINE_COMMANDS: readonly Command[] = [
  {
    name: "pipeline list",
    summary: "List the configured pipelines, or their runs",
    options: {
      runs: { description: "List runs, newest first" },
      status: { value: "<state>", description: "Only runs in this state" },
      limit: { value: "<n>", description: "How many runs (default: 30, or 1000 with --json)" },
      ...reporting,
    },
    examples: ["pipeline list", "pipeline list --runs --status failed"],
    load: async () => (await import("../commands/pipeline.js")).list,
  },
  {
    name: "pipeline run",
    operands: "<name> [input...]",
    summary: "Start a pipeline and print its run's id",
    options: {
      mode: { value: "<mode>", description: "plan or draft: no step gets a stronger mode" },
      "idempotency-key": { value: "<key>", description: "A retry with the same key starts nothing again" },
      wait,
      ...reporting,
    },
    examples: [
      'pipeline run launch --wait "Version 2 is out on Monday."',
      "pipeline run product --mode draft - < idea.md",
    ],
    load: async () => (await import("../commands/pipeline.js")).run,
  },
  {
    name: "pipeline show",
    operands: "<id>",
    summary: "Draw a run's steps and their state, with its answers",
    options: { wait, ...reporting },
    examples: ["pipeline show 5b7e --wait"],
    load: async () => (await import("../commands/pipeline.js")).show,
  },
  {
    name: "pipeline cancel",
    operands: "<id>",
    summary: "Stop a run, with its jobs and approvals",
    options: reporting,
    examples: ["pipeline cancel 5b7e"],
    load: async () => (await import("../commands/pipeline.js")).cancel,
  },
];
