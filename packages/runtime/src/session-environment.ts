import { type Env, RUN_MARKER, readRegularFile, sharedSessionPath, stateDirectory } from "@hermes-action/base";

/** A daemon or an API server passes nothing of a job on to its shell, but it names the session, whose mark has that. */
export function withJobOfSession(env: Env): Env {
  // The API server of Hermes 0.18 gives the run's id only as the key.
  const sessionId = env.HERMES_SESSION_ID || env.HERMES_SESSION_KEY;
  if (!sessionId || env.HERMES_ACTION_DEPTH) return env;
  const mark = readRegularFile(sharedSessionPath(stateDirectory(env), sessionId), 128);
  if (!mark.ok) return env;
  const [depth, marker] = mark.bytes.toString().split(" ");
  return { ...env, HERMES_ACTION_DEPTH: depth, [RUN_MARKER]: marker };
}
