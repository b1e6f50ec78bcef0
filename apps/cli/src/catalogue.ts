import type { Arguments, Syntax } from "./arguments/parse.js";

/** Returns the exit code. */
export type Handler = (args: Arguments) => Promise<number>;

export interface Command extends Syntax {
  summary: string;
  examples: readonly string[];
  /** Lazy, so that a command pays only for the code that it needs. */
  load(): Promise<Handler>;
}

type Options = Syntax["options"];

const json: Options = { json: { description: "Print JSON" } };
const config: Options = {
  config: { value: "<path>", description: "Use this config file in place of the user's and the project's" },
};
const reporting: Options = { ...config, ...json };

const listing: Options = {
  status: { value: "<state>", description: "Only those in this state" },
  limit: { value: "<n>", description: "How many (default: 30, or 1000 with --json)" },
  ...reporting,
};

const installing: Options = {
  project: { description: "The skill only, in this project" },
  "project-hint": { description: "Also the block in CLAUDE.md and AGENTS.md" },
  write: { description: "With mcp: this project's .mcp.json in place of the agents' config" },
  force: { description: "Also where the skill or the entry has been changed" },
  "dry-run": { description: "Show what would change, and write nothing" },
  yes: { description: "Do not ask before --force discards your changes" },
  ...reporting,
};

const requestOptions: Options = {
  mode: { value: "<mode>", description: "plan (default), draft, request-approval or execute" },
  preset: { value: "<name>", description: "A preset from the config" },
  context: { value: "<path...>", many: true, description: "Files, directories or globs to send along" },
  "context-encoding": { value: "<name>", description: "How to read files that are not Unicode, such as shift_jis" },
  "no-workspace": { description: "Do not send a summary of the repository" },
  profile: { value: "<name>", description: "The Hermes profile" },
  provider: { value: "<name>", description: "The model provider" },
  model: { value: "<name>", description: "The model" },
  "max-turns": { value: "<n>", description: "The most tool rounds" },
  timeout: { value: "<duration>", description: "Seconds, or 90s, 10m, 2h" },
  source: { value: "<label>", description: "The session's label in Hermes" },
  resume: { value: "<session>", description: "Continue an earlier session" },
  "idempotency-key": { value: "<key>", description: "A retry with the same key runs nothing again" },
  yolo: { description: "Let execute run without an approval" },
  "fail-on-downgrade": { description: "Exit 75 if execute became request-approval" },
  "dry-run": { description: "Show what would be sent, and run nothing" },
  ...reporting,
};

export const COMMANDS: readonly Command[] = [
  {
    name: "run",
    operands: "<request...>",
    summary: "Hand a request to Hermes and print the answer",
    options: requestOptions,
    examples: [
      'run "Find the best next action from this repository context."',
      'run --preset research --context notes.md "What should we do next?"',
      'run --mode execute --idempotency-key v2-mail "Tell the team that version 2 is out."',
      'run --mode draft --dry-run "Write the release announcement."',
      "run --json - < request.txt",
    ],
    load: async () => (await import("./commands/run.js")).run,
  },
  {
    name: "jobs submit",
    operands: "<request...>",
    summary: "Queue a request and print its job id",
    options: requestOptions,
    examples: ['jobs submit --preset research "Compare our three main competitors."'],
    load: async () => (await import("./commands/jobs.js")).submit,
  },
  {
    name: "jobs list",
    summary: "List jobs, newest first",
    options: listing,
    examples: ["jobs list --status running"],
    load: async () => (await import("./commands/jobs.js")).list,
  },
  {
    name: "jobs show",
    operands: "<id>",
    summary: "Show a job",
    options: reporting,
    examples: ["jobs show 3f2a"],
    load: async () => (await import("./commands/jobs.js")).show,
  },
  {
    name: "jobs result",
    operands: "<id>",
    summary: "Print a job's answer",
    options: { wait: { description: "Wait for the job, and show output as it arrives" }, ...reporting },
    examples: ["jobs result 3f2a --wait"],
    load: async () => (await import("./commands/jobs.js")).result,
  },
  {
    name: "jobs cancel",
    operands: "<id>",
    summary: "Stop a job, or keep it from starting",
    options: reporting,
    examples: ["jobs cancel 3f2a"],
    load: async () => (await import("./commands/jobs.js")).cancel,
  },
  {
    name: "approvals list",
    summary: "List approvals, newest first",
    options: listing,
    examples: ["approvals list --status awaiting_approval"],
    load: async () => (await import("./commands/approvals.js")).list,
  },
  {
    name: "approvals show",
    operands: "<id>",
    summary: "Show exactly what a yes would run",
    options: reporting,
    examples: ["approvals show 9c41"],
    load: async () => (await import("./commands/approvals.js")).show,
  },
  {
    name: "approvals approve",
    operands: "<id>",
    summary: "Review an action on a terminal, and let it run once",
    options: reporting,
    examples: ["approvals approve 9c41"],
    load: async () => (await import("./commands/approvals.js")).approve,
  },
  {
    name: "approvals reject",
    operands: "<id>",
    summary: "Drop an action",
    options: reporting,
    examples: ["approvals reject 9c41"],
    load: async () => (await import("./commands/approvals.js")).reject,
  },
  {
    name: "approvals revise",
    operands: "<id> <note...>",
    summary: "Reject a draft, and have a new one prepared",
    options: reporting,
    examples: ['approvals revise 9c41 "Shorter, and without the price."'],
    load: async () => (await import("./commands/approvals.js")).revise,
  },
  {
    name: "mcp",
    summary: "Serve MCP to one coding agent, on stdin and stdout",
    options: config,
    examples: ["mcp"],
    load: async () => (await import("./commands/mcp.js")).mcp,
  },
  {
    name: "serve",
    summary: "Serve MCP over HTTP, on loopback or a tailnet",
    options: {
      listen: { value: "<address>", description: "The address to bind (default: 127.0.0.1)" },
      port: { value: "<port>", description: "The port (default: 8765)" },
      "allow-tailnet": { description: "Allow an address in 100.64.0.0/10; needs a token" },
      "token-env": { value: "<name>", many: true, description: "A variable that holds a bearer token; repeatable" },
      ...config,
    },
    examples: ["serve --token-env HERMES_ACTION_TOKEN"],
    load: async () => (await import("./commands/serve.js")).serve,
  },
  {
    name: "install",
    operands: "<claude-code|codex|all|mcp>",
    summary: "Give coding agents the skill and the MCP server",
    options: {
      ...installing,
      print: { description: "Print the skill, or for mcp the entries for many clients; write nothing" },
      mcp: { description: "Also print those entries" },
      url: { value: "<url>", description: "Register a remote host in place of this machine" },
      "token-env": { value: "<name>", description: "The variable that holds that host's token" },
    },
    examples: ["install all", "install claude-code --project --project-hint", "install mcp --print"],
    load: async () => (await import("./commands/install.js")).install,
  },
  {
    name: "uninstall",
    operands: "<claude-code|codex|all|mcp>",
    summary: "Remove what install added",
    options: installing,
    examples: ["uninstall all"],
    load: async () => (await import("./commands/install.js")).uninstall,
  },
  {
    name: "doctor",
    summary: "Check the whole set-up, and say how to fix it",
    options: { probe: { description: "Also make one short model call" }, ...reporting },
    examples: ["doctor", "doctor --probe"],
    load: async () => (await import("./commands/doctor.js")).doctor,
  },
  {
    name: "gate",
    summary: "Judge one of Hermes' tool calls, as its pre_tool_call hook",
    options: {
      profile: { value: "<name>", description: "The Hermes profile that the hook belongs to" },
      "print-hook": { description: "Print the entry for that profile's config.yaml" },
      explain: { value: "<tool>", description: "Say which gate decides about a tool" },
      ...reporting,
    },
    examples: ["gate --print-hook --profile default", "gate --explain mcp_gmail_send"],
    load: async () => (await import("./commands/gate.js")).gate,
  },
  {
    name: "init",
    summary: "Write a starter config for this project",
    options: {
      file: { value: "<path>", short: "f", description: "Where to write it (default: .hermes-action.yaml)" },
      force: { description: "Replace a file that exists" },
      ...json,
    },
    examples: ["init", "init --file ~/.config/hermes-action/config.yaml"],
    load: async () => (await import("./commands/init.js")).init,
  },
  {
    name: "trust",
    summary: "Accept this project's config, as it is now",
    options: { yes: { description: "Do not ask" }, revoke: { description: "Take the trust back" }, ...json },
    examples: ["trust", "trust --revoke"],
    load: async () => (await import("./commands/trust.js")).trust,
  },
  {
    name: "presets",
    summary: "List the presets",
    options: reporting,
    examples: ["presets --json"],
    load: async () => (await import("./commands/inspect.js")).presets,
  },
  {
    name: "status",
    summary: "Check that Hermes can be started",
    options: reporting,
    examples: ["status"],
    load: async () => (await import("./commands/inspect.js")).status,
  },
  {
    name: "capabilities",
    summary: "Show the runtime, presets and policy in force",
    options: reporting,
    examples: ["capabilities --json"],
    load: async () => (await import("./commands/inspect.js")).capabilities,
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
    load: async () => (await import("./commands/audit.js")).audit,
  },
];
