import { hostname } from "node:os";
import { Channels, type ChatChannel } from "@hermes-action/notify";
import type { Site } from "./site.js";

/** Where alerts go: as the manifest says, else to every channel that is configured. */
export function alertChannels({ manifest, env, config }: Site): ChatChannel[] {
  return [...new Set(manifest.alerts?.channels ?? new Channels(env, config).configured())];
}

export function alertText(paragraphs: readonly string[]): string {
  return [`hermes-action on ${hostname()}`, ...paragraphs].join("\n\n");
}
