import { ok } from "node:assert";
import { outputOf } from "../scene.mjs";

// Bash counts a process and all the children that it waited for, to the millisecond, on macOS as on Linux.
const TIMED = '"$@"; status=$?; times >&2; exit $status';

/** The user and system milliseconds of a command. `drive` talks to it, and checks what it prints. */
export async function cpuOf(box, command, drive = outputOf) {
  // With a socket for its input, Bash would read start-up files, and count what they run.
  const running = box.spawn("/bin/bash", ["--norc", "-c", TIMED, "bash", ...command]);
  await drive(running);
  await outputOf(running);
  const ofChildren = /(\d+)m([\d.]+)s (\d+)m([\d.]+)s\n$/.exec(running.stderr);
  ok(ofChildren, `Bash reported no times: ${running.stderr}`);
  const [userMinutes, user, systemMinutes, system] = ofChildren.slice(1).map(Number);
  return ((userMinutes + systemMinutes) * 60 + user + system) * 1000;
}

export const bareNode = (box) => () => cpuOf(box, [process.execPath, "-e", "0"]);
