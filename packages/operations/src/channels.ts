import { hostname } from "node:os";
import type { HostBridge, NoticeChannel } from "@hermes-action/core/internal/host";
import type { Site } from "./site.js";

/** Where alerts go: as the manifest says, else to every channel that is configured. */
export function alertChannels({ manifest }: Site, bridge: HostBridge): NoticeChannel[] {
  return [...new Set(manifest.alerts?.channels ?? bridge.noticeChannels())];
}

export function alertText(paragraphs: readonly string[]): string {
  return [`hermes-action on ${hostname()}`, ...paragraphs].join("\n\n");
}
