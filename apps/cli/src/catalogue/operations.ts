import { type Command, type Options, reporting } from "./command.js";

const onHost: Options = {
  file: { value: "<path>", description: "The host manifest (default: host.yaml beside the config)" },
  ...reporting,
};

export const OPERATIONS_COMMANDS: readonly Command[] = [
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
];
