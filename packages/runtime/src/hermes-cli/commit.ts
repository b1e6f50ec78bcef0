import { type Env, messageOf, RUN_SECRET } from "@hermes-action/base";
import type { Runtime, Task } from "../port.js";
import type { supervise } from "../process/supervise.js";
import { cannotStart, findHermes } from "./probe.js";

const DIAGNOSTIC_BYTES = 8192;
export const LINK_VARIABLE = "HERMES_ACTION_LINK";

/** By these the plugin and the hook know which job a call comes from. */
export function linkEnvironment({ runSecret, link }: Task): Env {
  return { ...(runSecret && { [RUN_SECRET]: runSecret }), ...(link && { [LINK_VARIABLE]: JSON.stringify(link) }) };
}

/** Has our plugin make an approval's actions. It gets only the approval's id and a token, and asks us for each action. */
export function commitRuntime(approvalId: string, start: typeof supervise): Runtime {
  return {
    name: "hermes-cli",
    async run(task, { signal, deadline, onProcess, onEvent }) {
      const { command, profile, cwd, killGraceSeconds } = task.settings;
      const program = findHermes(command, task.env);
      if (!program) throw cannotStart(command, "it was not found");
      const args = [...(profile ? ["-p", profile] : []), "hermes-action", "commit", approvalId];
      let tail = Buffer.alloc(0);
      const keep = (chunk: Buffer): void => {
        tail = Buffer.concat([tail, chunk]).subarray(-DIAGNOSTIC_BYTES);
      };
      const exit = await start({
        ...{ program, args, cwd, signal, deadline, onStdout: keep, onStderr: keep },
        env: { ...task.env, ...linkEnvironment(task) },
        withDescendants: true,
        graceMs: killGraceSeconds * 1000,
        onStart(handle) {
          onProcess?.(handle);
          onEvent({ type: "started" });
        },
      }).catch((error: unknown) => {
        throw cannotStart(command, messageOf(error));
      });
      const stderr = exit.code === 0 ? "" : tail.toString();
      return {
        exitCode: exit.code,
        stdout: "",
        stderr,
        command: [command, ...args],
        mayStillBeRunning: exit.survivors,
      };
    },
  };
}
