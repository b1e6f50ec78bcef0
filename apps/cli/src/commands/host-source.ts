import type { HostSource } from "@hermes-action/host";
import type { Arguments } from "../arguments/parse.js";

export function hostSource(args: Arguments): HostSource {
  return { cwd: process.cwd(), env: process.env, file: args.text("file"), configPath: args.text("config") };
}
