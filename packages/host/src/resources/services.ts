import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { dirname, join } from "node:path";
import { BridgeError, ensurePrivateDirectory, isRecord, stateDirectory, systemCode } from "@hermes-action/base";
import { gatewayLog, readText, saveFile } from "@hermes-action/runtime/home";
import type { Machine } from "../machine/machine.js";
import { stepFailed } from "../machine/run.js";
import { eventually } from "../machine/service-manager.js";
import { handlersOn, OPERATOR_FIX, publicAddresses, serveConfig } from "../machine/tailscale.js";
import type { Address, Resource } from "./resource.js";

export const RUNNING = "running";
const STOPPED = "stopped";
// What a Hermes with one shared gateway answers when a named profile asks for its own.
const SHARED_ONLY = 78;

export const serviceLog = ({ env }: Machine, name: string): string => join(stateDirectory(env), "logs", `${name}.log`);

/** Through Hermes' own installer, since Hermes rewrites a unit that is not its own. */
export function gatewayResource(machine: Machine, { profile }: Address): Resource {
  const manager = machine.services;
  const id = manager.gatewayId(profile);
  const gateway = (command: string): ReturnType<Machine["hermes"]> => machine.hermes(profile, ["gateway", command]);
  const isInstalled = (): boolean => existsSync(manager.unitPath(id));
  return {
    target: `${profile}: gateway ${id}`,
    read: async () => (!isInstalled() ? undefined : (await manager.isRunning(id)) ? RUNNING : STOPPED),
    async write(value) {
      if (value === undefined) return gateway("uninstall");
      const wasRunning = isInstalled() && (await manager.isRunning(id));
      if (!wasRunning) {
        const ran = await gateway("install");
        const shared = "This Hermes has one gateway for all profiles. Set services.gateway to {layout: shared}.";
        if (ran.code !== 0 || !isInstalled())
          throw stepFailed(
            "Hermes did not install it.",
            ran,
            ran.code === SHARED_ONLY ? shared : `Try: hermes -p ${profile} gateway install`,
          );
      }
      if (value === STOPPED) return gateway("stop");
      const ran = await gateway(wasRunning ? "restart" : "start");
      // Hermes does not enable a unit that it finds installed.
      if (machine.platform === "linux" && ran.code === 0) await manager.start(id);
      if (ran.code === 0 && (await eventually(() => manager.isRunning(id)))) return ran;
      throw stepFailed("It did not start.", ran, `See: ${manager.logHint(id, gatewayLog(machine.root, profile))}`);
    },
    show: String,
    runsByItself: true,
  };
}

export interface ServiceState {
  unit: string;
  state: typeof RUNNING | typeof STOPPED;
}

/** Why no server could listen there. */
export async function portFault(port: number): Promise<string | undefined> {
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
    await once(server.close(), "close");
    return undefined;
  } catch (error) {
    return String(systemCode(error));
  }
}

/** A server that cannot bind still has a process for a moment, and Tailscale would then show the other program. */
async function assertFreePort(unit: string): Promise<void> {
  const port = /--port\D+(\d+)/.exec(unit)?.[1];
  const fault = port && (await portFault(Number(port)));
  const hint = "Stop the program that has it, or choose another in services.serve.port.";
  if (fault) throw new BridgeError("host_failed", `The port ${port} cannot be used (${fault}).`, hint);
}

export function serviceResource(machine: Machine, { name }: Address): Resource {
  const manager = machine.services;
  const id = manager.ownId(name);
  const path = manager.unitPath(id);
  const log = serviceLog(machine, name);
  return {
    target: `service ${name}: ${path}`,
    async read(): Promise<ServiceState | undefined> {
      const unit = readText(path);
      return unit === undefined ? undefined : { unit, state: (await manager.isRunning(id)) ? RUNNING : STOPPED };
    },
    async write(value) {
      // Stopped first: after a crash, a new file with the old process would pass for finished.
      if (existsSync(path)) await manager.stop(id);
      if (value === undefined) {
        rmSync(path, { force: true });
        return manager.forget();
      }
      const { unit, state } = value as ServiceState;
      for (const directory of [stateDirectory(machine.env), dirname(log)]) ensurePrivateDirectory(directory);
      saveFile(path, unit, 0o644);
      if (state === STOPPED) return;
      await assertFreePort(unit);
      await manager.start(id);
      if (await eventually(() => manager.isRunning(id))) return;
      throw new BridgeError("host_failed", "It was loaded, but does not run.", `See: ${manager.logHint(id, log)}`);
    },
    show: (value) => `(${(value as ServiceState).state})\n${(value as ServiceState).unit}`,
    runsByItself: true,
  };
}

/** What Tailscale Serve shows the tailnet at the root of one HTTPS port. */
export function tailscaleResource(machine: Machine, { name: port }: Address): Resource {
  const serve = async (...args: string[]): ReturnType<Machine["tool"]> => {
    const ran = await machine.tool("tailscale", ["serve", ...args], { timeoutMs: 30_000 });
    if (ran.code !== 0 && /access denied/i.test(ran.output)) throw stepFailed("Tailscale refused.", ran, OPERATOR_FIX);
    return ran;
  };
  return {
    target: `Tailscale Serve: port ${port}`,
    async read() {
      if (!machine.has("tailscale")) return undefined;
      const config = await serveConfig(machine);
      const handler = handlersOn(config, port)["/"];
      const isPublic = publicAddresses(config).some((address) => address.endsWith(`:${port}`));
      return isRecord(handler)
        ? { target: handler.Proxy ?? handler.Path ?? `text:${handler.Text}`, public: isPublic }
        : undefined;
    },
    async write(value) {
      // `serve` also takes the port off Funnel.
      if (isRecord(value)) return serve("--bg", `--https=${port}`, String(value.target));
      const isShared = Object.keys(handlersOn(await serveConfig(machine), port)).length > 1;
      return serve(`--https=${port}`, ...(isShared ? ["--set-path=/"] : []), "off");
    },
    restorable: (value) => (isRecord(value) ? { ...value, public: false } : value),
    isUserWork: () => true,
  };
}
