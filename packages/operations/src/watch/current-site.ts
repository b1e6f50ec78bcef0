import { dirname, join } from "node:path";
import { fail, pass } from "@hermes-action/base";
import { userConfigPath } from "@hermes-action/config";
import type { Client } from "@hermes-action/core/internal";
import type { HostSource } from "@hermes-action/host";
import { faultOf } from "../faults.js";
import { clientFor, loadSite, type Site } from "../site.js";
import { Readings, stampOf } from "../stamp.js";
import { byLifeline } from "./lifeline.js";
import type { Finding } from "./probes/probe.js";

/** The manifest and the config as they last were whole. While one is broken, the host is watched by those. */
export class CurrentSite {
  site: Site;
  client: Client;
  readings = new Readings();
  /** Why the files on disk are not the ones in use. */
  fault?: string;
  /** They have not been whole since the start, so `site` only says where alerts go. */
  isBlind = false;
  readonly #source: HostSource;
  #stamp = "";

  /** A service that exits is only started again, with nobody told, so it must `persevere` over a broken file. */
  constructor(source: HostSource, { persevere }: { persevere: boolean }) {
    this.#source = source;
    try {
      this.site = loadSite(source);
      this.client = clientFor(this.site, "watchdog");
    } catch (error) {
      const spare = persevere && byLifeline(source);
      if (!spare) throw error;
      this.site = spare.site;
      this.client = spare.client;
      this.fault = faultOf(error);
      this.isBlind = true;
    }
  }

  /** Returns whether either file has changed. */
  refresh(): boolean {
    const { path, configPath = path, env } = this.site;
    // Taken before the reading, so that a write in the middle of it is seen next time.
    const stamp = stampOf(path, configPath, join(dirname(path), "config.yaml"), userConfigPath(env));
    if (stamp === this.#stamp) return false;
    this.#stamp = stamp;
    try {
      // A config that has vanished must not pass for one that allows everything.
      const site = loadSite({ ...this.#source, configPath: this.site.configPath });
      const client = clientFor(site, "watchdog");
      Object.assign(this, { client, site, readings: new Readings(), fault: undefined, isBlind: false });
    } catch (error) {
      this.fault = faultOf(error);
    }
    return true;
  }

  check(): Finding {
    if (this.fault === undefined) return [pass("config", `${this.site.path} and its config are valid.`)];
    const effect = this.isBlind
      ? "Nothing else is watched, and no note is taken, until this is mended."
      : "The watchdog goes on with the settings that it had.";
    return [fail("config", `${effect} ${this.fault}`)];
  }
}
