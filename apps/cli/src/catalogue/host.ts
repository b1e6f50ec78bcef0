import { type Command, json, type Options, reporting } from "./command.js";

const manifest: Options = {
  file: { value: "<path>", description: "The manifest (default: host.yaml beside the config)" },
  platform: { value: "<name>", description: "darwin for launchd, or linux for systemd (default: this system)" },
  ...reporting,
};
const force: Options = { force: { description: "Also replace what a person has written or edited" } };
const planning: Options = {
  profile: { value: "<name>", description: "Only this profile and its gateway" },
  ...force,
  ...manifest,
};
const yes: Options = { yes: { description: "Do not ask" } };

export const HOST_COMMANDS: readonly Command[] = [
  {
    name: "host init",
    summary: "Write the manifest, config and souls of an always-on host",
    options: {
      dir: { value: "<path>", description: "Where to write them (default: the user's config directory)" },
      ...json,
    },
    examples: ["host init"],
    load: async () => (await import("../commands/host.js")).init,
  },
  {
    name: "host plan",
    summary: "Show how the machine differs from the manifest",
    options: planning,
    examples: ["host plan", "host plan --platform darwin --json"],
    load: async () => (await import("../commands/host.js")).plan,
  },
  {
    name: "host apply",
    summary: "Make the machine as the manifest says",
    options: { ...yes, ...planning },
    examples: ["host apply", "host apply --profile news --yes"],
    load: async () => (await import("../commands/host.js")).apply,
  },
  {
    name: "host rollback",
    summary: "Restore what the last apply changed",
    options: { ...yes, ...force, ...manifest },
    examples: ["host rollback"],
    load: async () => (await import("../commands/host.js")).rollback,
  },
  {
    name: "host verify",
    summary: "Check that the host is ready to be left alone",
    options: { probe: { description: "Also make one short call to each fallback model" }, ...manifest },
    examples: ["host verify", "host verify --probe"],
    load: async () => (await import("../commands/host.js")).verify,
  },
  {
    name: "host model use",
    operands: "<name>",
    summary: "Move every profile to one of the manifest's models",
    options: manifest,
    examples: ["host model use claude-sonnet-4-6"],
    load: async () => (await import("../commands/host.js")).model,
  },
  {
    name: "host model reset",
    summary: "Move every profile back to its own model",
    options: manifest,
    examples: ["host model reset"],
    load: async () => (await import("../commands/host.js")).model,
  },
  {
    name: "host export",
    operands: "<file>",
    summary: "Archive this Hermes, secrets included, to move it",
    options: reporting,
    examples: ["host export hermes.zip"],
    load: async () => (await import("../commands/host.js")).exportArchive,
  },
  {
    name: "host import",
    operands: "<file>",
    summary: "Restore such an archive here, after a backup",
    options: reporting,
    examples: ["host import hermes.zip"],
    load: async () => (await import("../commands/host.js")).importArchive,
  },
];
