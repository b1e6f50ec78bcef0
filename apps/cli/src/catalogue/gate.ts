import { type Command, reporting } from "./command.js";

export const GATE: Command = {
  name: "gate",
  summary: "Judge one of Hermes' tool calls, as its pre_tool_call hook",
  options: {
    profile: { value: "<name>", description: "The Hermes profile that the hook belongs to" },
    "print-hook": { description: "Print the entry for that profile's config.yaml" },
    explain: { value: "<tool>", description: "Say which gate decides about a tool" },
    lines: { description: "Stay, and judge a call for each line; the plugin starts this" },
    ...reporting,
  },
  examples: ["gate --print-hook --profile default", "gate --explain mcp_gmail_send"],
  load: async () => (await import("../commands/gate.js")).gate,
};
