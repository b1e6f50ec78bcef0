// Puts an MCP server into host.yaml and config.yaml. The machine changes with the next apply.
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { compact, invalidRequest, own, suggest } from "@hermes-action/base";
import { effectivePreset, formatPath, values as is } from "@hermes-action/config";
import { isExternal, NO_MCP, SERVER_GATES, upgradedGates } from "@hermes-action/policy";
import * as v from "valibot";
import { EditedFile } from "../manifest/edited-file.js";
import { type HostFiles, type HostSource, loadHost } from "../manifest/load.js";
import { BRIDGE, effectiveProfile, VAULT_SERVER } from "../manifest/schema.js";
import { readOnlyToolsets, secretsOfServer, serverFaults } from "../manifest/server-rules.js";
import { type CatalogueServer, type LoginStep, SERVER_CATALOGUE } from "./catalogue.js";

export interface ServerToAdd {
  name: string;
  /** Unset: those that have it already, else those that the catalogue names. */
  profiles?: readonly string[];
  /** In Hermes' shape, such as `{command, args}`. It takes the place of the catalogue's. */
  entry?: Record<string, unknown>;
  /** Its tools that only read, besides those in the catalogue. Unset: as they are. */
  reads?: readonly string[];
  /** Allows another entry of this name to be overwritten. */
  replace?: boolean;
}

export interface AddedServer {
  name: string;
  profiles: string[];
  /** The files that were changed. */
  files: string[];
  /** The gates that it brought. */
  gates: string[];
  secrets: CatalogueServer["secrets"];
  login: LoginStep[];
}

/** What `addServer` would write, checked. */
export interface ChosenServer {
  host: HostFiles;
  entry: unknown;
  profiles: string[];
  /** Set if the entry is the catalogue's. */
  known?: CatalogueServer;
}

const profilesWith = ({ manifest }: HostFiles, server: string): string[] =>
  Object.keys(manifest.profiles).filter((name) => effectiveProfile(manifest, name).mcp?.includes(server));

function assertName(name: string): void {
  if (!/^[a-z\d][\w-]{0,63}$/i.test(name))
    throw invalidRequest(`"${name}" is no name for a server.`, "Use letters, digits, - and _.");
  // A preset could not tell the two apart.
  if ([BRIDGE, VAULT_SERVER].includes(name) || !isExternal(name))
    throw invalidRequest(`"${name}" is the name of a built-in toolset.`, `Choose another, such as my-${name}.`);
}

function chooseProfiles(host: HostFiles, { name, profiles = [] }: ServerToAdd, known?: CatalogueServer): string[] {
  const all = Object.keys(host.manifest.profiles);
  const unknown = profiles.find((profile) => !all.includes(profile));
  if (unknown !== undefined) throw invalidRequest(`${host.path} has no profile "${unknown}".`, suggest(unknown, all));
  const usual = known ? all.filter((profile) => known.profiles?.includes(profile) ?? true) : [];
  // It searches the same notes as our own tools, by meaning.
  const readers = name === `${VAULT_SERVER}-rag` ? profilesWith(host, VAULT_SERVER) : [];
  const candidates = [profiles, profilesWith(host, name), usual, readers, all.length === 1 ? all : []];
  const chosen = candidates.find(({ length }) => length > 0);
  if (chosen) return [...new Set(chosen)];
  throw invalidRequest(`No profile is named for ${name}.`, `Add --profile NAME, of: ${all.join(", ") || "none yet"}.`);
}

/** Throws for all that `addServer` would refuse, and changes nothing. */
export function chooseServer(source: HostSource, wanted: ServerToAdd): ChosenServer {
  const { name } = wanted;
  assertName(name);
  const host = loadHost(source);
  const listed = SERVER_CATALOGUE.find((server) => server.name === name);
  const present = own(host.manifest.mcp_servers, name);
  const entry = wanted.entry ?? (wanted.replace ? (listed?.entry ?? present) : (present ?? listed?.entry));
  if (entry === undefined) {
    const names = SERVER_CATALOGUE.map((server) => server.name);
    const other = `For any other server: hermes-action host add ${name} -- COMMAND`;
    throw invalidRequest(`The catalogue has no server "${name}".`, `${suggest(name, names)} ${other}`);
  }
  if (present !== undefined && !wanted.replace && !isDeepStrictEqual(present, entry))
    throw invalidRequest(
      `${host.place(["mcp_servers", name])} has another server called ${name}.`,
      "Choose another name, or add --replace.",
    );
  const [fault] = serverFaults(entry);
  if (fault) throw invalidRequest(`"${formatPath([name, ...fault[0]])}" ${fault[1]}.`, "Nothing has changed.");
  const known = isDeepStrictEqual(entry, listed?.entry) ? listed : undefined;
  return { host, entry, profiles: chooseProfiles(host, wanted, listed), known };
}

class HostEdit {
  readonly manifest: EditedFile;
  readonly config: EditedFile;
  readonly #host: HostFiles;

  constructor(host: HostFiles) {
    this.#host = host;
    this.manifest = new EditedFile(host.path);
    this.config = new EditedFile(host.configPath ?? join(dirname(host.path), "config.yaml"));
  }

  give(server: string, profile: string): void {
    const { manifest, config } = this.#host;
    this.manifest.append(["profiles", profile, "mcp"], server, effectiveProfile(manifest, profile).mcp);
    for (const name of Object.keys(config.presets)) {
      const preset = effectivePreset(config, name);
      if (preset.profile !== profile) continue;
      // Without a list, a preset has all of its profile's servers.
      if (preset.toolsets.length > 0) this.config.append(["presets", name, "toolsets"], server, preset.toolsets);
      this.config.append(["presets", name, "read_only_toolsets"], server, preset.read_only_toolsets);
    }
  }

  drop(server: string): void {
    const { manifest, config } = this.#host;
    for (const part of [["defaults"], ...Object.keys(manifest.profiles).map((name) => ["profiles", name])])
      this.manifest.remove([...part, "mcp"], server);
    this.manifest.set(["mcp_servers", server], undefined);
    for (const part of [["policy"], ...Object.keys(config.presets).map((name) => ["presets", name])]) {
      // An empty list would mean all of Hermes' default tools.
      this.config.remove([...part, "toolsets"], server, [NO_MCP]);
      this.config.remove([...part, "read_only_toolsets"], server);
    }
    this.config.set(["servers", server], undefined);
  }

  /** The config goes first: should the second write fail, no server is left without its gates. */
  save(): string[] {
    return [this.config, this.manifest].filter((file) => file.save()).map(({ path }) => path);
  }
}

/** Adding it again changes nothing, or gives it to further profiles. */
export function addServer(source: HostSource, wanted: ServerToAdd): AddedServer {
  const { name, reads } = wanted;
  const { host, entry, profiles, known } = chooseServer(source, wanted);
  const odd = reads?.find((tool) => !v.is(is.toolName, tool));
  if (odd !== undefined) throw invalidRequest(`"${odd}" is not one tool's name.`, "Name each in full, without *.");
  const edit = new HostEdit(host);

  // Earlier templates had a second entry for plans and drafts, which now read from the server itself.
  const view = `read-${name}`;
  const users = [...profiles, ...profilesWith(host, name)];
  const isView = readOnlyToolsets(host.config).includes(view);
  const isDropped = isView && profilesWith(host, view).every((profile) => users.includes(profile));
  for (const profile of isDropped ? new Set(users) : profiles) edit.give(name, profile);
  if (isDropped) edit.drop(view);

  const isSame = isDeepStrictEqual(own(host.manifest.mcp_servers, name), entry);
  edit.manifest.set(["mcp_servers", name], entry);
  // What was said of another program's tools does not hold for this one's.
  const said = reads ?? (isSame ? host.config.servers?.[name]?.reads : undefined);
  edit.config.set(["servers", name], compact({ reads: said?.length ? [...new Set(said)] : undefined }));

  // After the owner's own, which so keep their say.
  const taken = upgradedGates(host.config.gates ?? []).map((gate) => gate.name);
  const gates = (own(SERVER_GATES, name) ?? []).filter((gate) => !taken.includes(gate.name));
  for (const gate of gates) edit.config.append(["gates"], gate);

  const forEach = ({ text, command }: LoginStep): LoginStep[] =>
    command?.includes("{profile}")
      ? profiles.map((profile) => ({ text, command: command.replaceAll("{profile}", profile) }))
      : [compact({ text, command })];
  return {
    name,
    profiles,
    files: edit.save(),
    gates: gates.map((gate) => gate.name),
    secrets: known?.secrets ?? secretsOfServer(entry).map((secret) => ({ name: secret, about: "" })),
    login: known?.login.flatMap(forEach) ?? [],
  };
}

/** Takes a server out of both files. Its gates stay. Returns the files that were changed. */
export function removeServer(source: HostSource, name: string): string[] {
  const edit = new HostEdit(loadHost(source));
  edit.drop(name);
  return edit.save();
}
