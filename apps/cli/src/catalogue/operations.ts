import { type Command, type Options, reporting } from "./command.js";

const onHost: Options = {
  file: { value: "<path>", description: "The host manifest (default: host.yaml beside the config)" },
  ...reporting,
};

export const OPERATIONS_COMMANDS: readonly Command[] = [
  {
    name: "watch",
    summary: "Watch the host, and alert when a problem starts or ends",
    options: { once: { description: "Look once, print the checks and exit" }, ...onHost },
    examples: ["watch", "watch --once --json"],
    load: async () => (await import("../commands/watch.js")).watch,
  },
  {
    name: "usage",
    summary: "Report a month's tokens, costs and operating figures",
    options: {
      month: { value: "<month>", description: "YYYY-MM, or last (default: this one)" },
      format: { value: "<format>", description: "table, json, csv or markdown (default: table)" },
      ...onHost,
    },
    examples: ["usage", "usage --month last --format markdown"],
    load: async () => (await import("../commands/usage.js")).usage,
  },
  {
    name: "improve",
    operands: "[skill]",
    summary: "Have an optimiser propose a better skill, for approval",
    options: {
      profile: { value: "<name>", description: "The Hermes profile that has the skill" },
      auto: { description: "Take the next of the manifest's skills, and alert if that fails" },
      ...onHost,
    },
    examples: ["improve morning-digest --profile news", "improve --auto"],
    load: async () => (await import("../commands/improve.js")).improve,
  },
];
