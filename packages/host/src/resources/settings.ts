// What lies in a profile's config.yaml. `hermes config set` damages that file, so we edit it ourselves.

import { relative } from "node:path";
import { compact, isRecord } from "@hermes-action/base";
import type { KeyPath } from "@hermes-action/config";
import {
  type HermesConfig,
  hermesConfigPath,
  profileHome,
  readHermesConfig,
  saveFile,
  unusable,
  valueAt,
  withValue,
} from "@hermes-action/runtime/home";
import { HOOK_WRAPPER_NAME } from "@hermes-action/runtime/hook";
import { stringify } from "yaml";
import type { Machine } from "../machine/machine.js";
import { leaves } from "../manifest/unfinished.js";
import { type Address, MASK, type Resource } from "./resource.js";

/** The keys of `model` that belong to its provider. Left behind, they would send one's key to another's address. */
export const MODEL_COMPANIONS: readonly string[] = ["base_url", "api_key", "api_mode"];
const MODEL_KEYS = ["provider", "default", ...MODEL_COMPANIONS];
const HOOKS: KeyPath = ["hooks", "pre_tool_call"];
const HARMLESS_KEYS = /^(provider|model|default|key_env|api_mode|include|exclude|auth|transport)$/;

type Edits = [KeyPath, unknown][];

/** A person's own entry may hold a secret anywhere, so its text is shown only where the manifest has it too. */
function masked(value: unknown, stated: unknown): string {
  const seen = new Set([...leaves(stated)].map(([, leaf]) => leaf));
  const hide = (inner: unknown, key: string): unknown => {
    if (Array.isArray(inner)) return inner.map((item) => hide(item, key));
    if (isRecord(inner))
      return Object.fromEntries(Object.entries(inner).map(([name, field]) => [name, hide(field, name)]));
    const isSuspect = key === "api_key" || /^\w+:\/\/([^/]*@|.*\?)/.test(String(inner));
    const isOpen =
      (seen.has(inner) && !isSuspect) || HARMLESS_KEYS.test(key) || /^(\w+ )?\$\{\w+\}$/.test(String(inner));
    return typeof inner === "string" && !isOpen ? MASK : inner;
  };
  return stringify(hide(value, ""), { lineWidth: 0 });
}

/** Some of a profile's config.yaml. */
interface Part {
  get(config: HermesConfig): unknown;
  edits(config: HermesConfig, value: unknown): Edits;
}

function configResource({ root }: Machine, profile: string, label: string, { get, edits }: Part): Resource {
  const home = profileHome(root, profile);
  const path = hermesConfigPath(home);
  const edited = (value: unknown): string => {
    const config = readHermesConfig(home);
    return edits(config, value).reduce((result, [keys, field]) => withValue(result, keys, field, path), config).text;
  };
  return {
    target: `${profile}: config.yaml ${label}`,
    read: () => get(readHermesConfig(home)),
    validate: edited,
    write: (value) => saveFile(path, edited(value)),
    sharedFile: relative(root, path),
  };
}

const valuePart = (locate: (config: HermesConfig) => KeyPath): Part => ({
  get: (config) => valueAt(config.value, locate(config)),
  edits: (config, value) => [[locate(config), value]],
});

export function settingResource(machine: Machine, { profile, name }: Address): Resource {
  const part = valuePart(() => name.split("."));
  const resource = configResource(machine, profile, name, part);
  return /^(mcp_servers|fallback_providers)/.test(name) ? { ...resource, show: masked } : resource;
}

export function modelResource(machine: Machine, { profile }: Address): Resource {
  const get = ({ value: { model } }: HermesConfig): unknown => {
    // Early versions kept only the model's name here.
    const section = isRecord(model) ? model : { default: model };
    const stated = compact(Object.fromEntries(MODEL_KEYS.map((key) => [key, section[key] || undefined])));
    return Object.keys(stated).length > 0 ? stated : undefined;
  };
  const edits = (config: HermesConfig, value: unknown): Edits =>
    MODEL_KEYS.flatMap((key): Edits => {
      const wanted = valueAt(value, [key]);
      const isBlank = wanted === undefined && !valueAt(config.value, ["model", key]);
      return isBlank ? [] : [[["model", key], wanted]];
    });
  return { ...configResource(machine, profile, "model", { get, edits }), show: masked };
}

/** Ours among a profile's hooks, also if a person has pasted it there. The others are left as they are. */
export function hookResource(machine: Machine, { profile }: Address): Resource {
  const locate = ({ value, place }: HermesConfig): KeyPath => {
    const hooks = valueAt(value, HOOKS) ?? [];
    if (!Array.isArray(hooks)) throw unusable(place(HOOKS), '"hooks.pre_tool_call" must be a list');
    const index = hooks.findIndex((hook) => String(valueAt(hook, ["command"])).includes(HOOK_WRAPPER_NAME));
    return [...HOOKS, index < 0 ? hooks.length : index];
  };
  return {
    ...configResource(machine, profile, "gate hook", valuePart(locate)),
    show(value, stated) {
      // The wrapper is a long script, and the same everywhere.
      const wrapperOf = (hook: unknown): string | undefined =>
        /^.*?(?= \/usr\/bin\/env )/.exec(String(valueAt(hook, ["command"])))?.[0];
      const wrapper = wrapperOf(value);
      const isUsual = isRecord(value) && wrapper && (stated === undefined || wrapper === wrapperOf(stated));
      return stringify(isUsual ? { ...value, command: String(value.command).replace(wrapper, "(wrapper)") } : value, {
        lineWidth: 0,
      });
    },
  };
}
