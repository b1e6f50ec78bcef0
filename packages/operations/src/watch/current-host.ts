import { dirname, join } from "node:path";
import { faultOf, pass } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import type { Client } from "@hermes-action/core/internal";
import type { HostSource } from "@hermes-action/host";
import { clientFor, type Host, readHost } from "../host.js";
import type { Finding } from "../probes/probe.js";
import { FileCache, stampOf } from "../stamp.js";
import { problem } from "../worded.js";
import { fallbackHost } from "./fallback-channels.js";

/** The manifest and the config as they last were valid. While one is broken, the host is watched by those. */
export class CurrentHost {
  host: Host;
  client: Client;
  cache = new FileCache();
  /** Why the files on disk are not the ones in use. */
  fault?: string;
  /** They have not been valid since the start, so `host` only says where alerts go. */
  isFallback = false;
  readonly #source: HostSource;
  #stamp = "";

  /** A service that exits is only started again, with nobody told, so it must `tolerateBroken` over a broken file. */
  constructor(source: HostSource, { tolerateBroken }: { tolerateBroken: boolean }) {
    this.#source = source;
    try {
      this.host = readHost(source);
      this.client = clientFor(this.host, "watchdog");
    } catch (error) {
      const fallback = tolerateBroken && fallbackHost(source);
      if (!fallback) throw error;
      this.host = fallback.host;
      this.client = fallback.client;
      this.fault = faultOf(error);
      this.isFallback = true;
    }
  }

  /** Returns whether either file has changed. */
  refresh(): boolean {
    const { path, configPath = path, env } = this.host;
    // Taken before the reading, so that a write in the middle of it is seen next time.
    const stamp = stampOf(path, configPath, join(dirname(path), "config.yaml"), userConfigPath(env));
    if (stamp === this.#stamp) return false;
    this.#stamp = stamp;
    try {
      // A config that has vanished must not pass for one that allows everything.
      const host = readHost({ ...this.#source, configPath: this.host.configPath });
      const client = clientFor(host, "watchdog");
      Object.assign(this, { client, host, cache: new FileCache(), fault: undefined, isFallback: false });
    } catch (error) {
      this.fault = faultOf(error);
    }
    return true;
  }

  check(): Finding {
    if (this.fault === undefined) return [pass("config", `${this.host.path} and its config are valid.`)];
    const { fault, isFallback } = this;
    return [problem("config", (t) => (isFallback ? t.configStops(fault) : t.configKept(fault)))];
  }
}
