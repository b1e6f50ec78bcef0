import { visibleLine } from "@hermes-action/base";
import type { Output } from "@hermes-action/core/internal";
import type { Arguments, Handler } from "../arguments/parse.js";
import { printReport } from "../terminal/output.js";
import { formatTable } from "../terminal/table.js";
import { withClient } from "./with-client.js";

/** Like every command, these restart a queue whose worker has died. */
const inspect = <Name extends "presets" | "status" | "capabilities">(
  args: Arguments,
  name: Name,
): Promise<Output<Name>> => withClient(args, (client) => client.call("recover", {}).then(() => client.call(name, {})));

export const presets: Handler = async (args) => {
  const all = await inspect(args, "presets");
  const lines = Object.entries(all).map(([name, { description }]) =>
    description ? `${name} - ${description.trim()}` : name,
  );
  printReport(args, all, `${lines.map(visibleLine).join("\n")}\n`);
  return 0;
};

export const status: Handler = async (args) => {
  const report = await inspect(args, "status");
  const text = report.available ? `Hermes available: ${report.version}` : `Hermes unavailable: ${report.error}`;
  printReport(args, report, `${text}\n`);
  return report.available ? 0 : 1;
};

export const capabilities: Handler = async (args) => {
  const report = await inspect(args, "capabilities");
  const { bridge, runtime, policy } = report;
  const facts = [
    ["hermes-action", bridge.version],
    ["Hermes", runtime.version ?? runtime.error],
    ["Default mode", policy.defaultMode],
    ["Default preset", policy.defaultPreset],
    ["Modes", policy.enforceModes ? "enforced" : "not enforced"],
    ["Read-only toolsets", policy.readOnlyToolsets.join(", ")],
    ["Yolo", policy.yoloEnabled ? "on" : "off"],
    ["Banned providers", policy.bannedProviders.join(", ")],
  ];
  const rows = report.presets.map(({ name, approvalRequiredForExecute, toolsets, skills, model }) => [
    name,
    approvalRequiredForExecute ? "needs approval" : "runs at once",
    toolsets.join(", ") || "(Hermes' defaults)",
    skills.join(", "),
    model,
  ]);
  const heading = ["PRESET", "EXECUTE", "TOOLSETS", "SKILLS", "MODEL"];
  printReport(args, report, `${formatTable(facts)}\n${formatTable([heading, ...rows])}`);
  return 0;
};
