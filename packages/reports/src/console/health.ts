// How the host stands, from files alone. It starts no Hermes.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Controls, configDirectory, type Language, type Locale, toBridgeError } from "@hermes-action/base";
import { userLocale } from "@hermes-action/config";
import { controls, iso } from "@hermes-action/engine";
import type { StoreContext } from "@hermes-action/engine/context";
import { isLocked } from "@hermes-action/jobs";
import {
  gatewayOf,
  hermesRoot,
  limitsPath,
  mcpServerNames,
  profileHome,
  profilesOf,
} from "@hermes-action/runtime/home";
import { hookFault } from "@hermes-action/runtime/hook";
import { zoneOf } from "../zone.js";

export interface Overview extends Controls {
  /** The caller's principal. */
  me: string;
  /** The config's. */
  language?: Language;
  timeZone: string;
  /** Actions with an unknown outcome that nobody has looked into. */
  unchecked: number;
  problems: number;
  /** Without one there is no watchdog, budget or `host add`. */
  hasManifest: boolean;
  /** While it lasts, nothing can be approved or asked. */
  configFault?: string;
}

export interface Health {
  isWatched: boolean;
  /** The watchdog's, each with its fix. */
  problems: { id: string; text: string; since: string }[];
  profiles: { name: string; isGoverned: boolean; hasGateway: boolean; servers: string[]; fault?: string }[];
}

function configFaultOf(context: StoreContext): string | undefined {
  try {
    context.withConfig();
    return undefined;
  } catch (error) {
    const { message, hint } = toBridgeError(error);
    return `${message} ${hint}`;
  }
}

export async function overview(context: StoreContext): Promise<Overview> {
  const store = await context.store();
  const { language } = userLocale(context.env);
  return {
    ...(await controls(context)),
    ...{ me: context.caller.id, timeZone: zoneOf(context), unchecked: store.activity.unchecked() },
    // English is also what an unset language reads as, and then the browser's choice is the better guess.
    ...(language !== "en" && { language }),
    problems: store.problems.all().filter(({ confirmed }) => confirmed).length,
    // One that was applied may lie anywhere.
    hasManifest: [join(configDirectory(context.env), "host.yaml"), limitsPath(hermesRoot(context.env))].some(
      existsSync,
    ),
    configFault: configFaultOf(context),
  };
}

function profileOf(root: string, name: string): Health["profiles"][number] {
  const home = profileHome(root, name);
  const known = { name, isGoverned: hookFault(name, home) === undefined, servers: mcpServerNames(home) };
  try {
    return { ...known, hasGateway: gatewayOf(root, name).pid !== undefined };
  } catch (error) {
    return { ...known, hasGateway: false, fault: toBridgeError(error).message };
  }
}

export async function health(context: StoreContext, { language }: Locale): Promise<Health> {
  const [store, root] = [await context.store(), hermesRoot(context.env)];
  const problems = store.problems.all().filter(({ confirmed }) => confirmed);
  return {
    isWatched: isLocked(join(store.directory, "watch.lock")),
    problems: problems.map(({ id, detail, words, since }) => ({
      id,
      text: words?.[language] ?? detail,
      since: iso(since),
    })),
    profiles: profilesOf(root).map((name) => profileOf(root, name)),
  };
}
