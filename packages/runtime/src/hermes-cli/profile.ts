import { basename, dirname, join } from "node:path";
import { type Env, homeDirectory, readRegularFile } from "@hermes-action/base";

/** The profile that Hermes would choose now if it were given none. */
export function activeProfile(env: Env): string {
  const home = env.HERMES_HOME || join(homeDirectory(env), ".hermes");
  if (basename(dirname(home)) === "profiles") return basename(home);
  const sticky = readRegularFile(join(home, "active_profile"), 1024);
  return (sticky.ok && sticky.bytes.toString().trim().toLowerCase()) || "default";
}
