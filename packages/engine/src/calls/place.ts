// Where, and until when, a call means what the model meant.
import { isAbsolute } from "node:path";
import type { NewAction } from "@hermes-action/jobs";
import type { Classification } from "@hermes-action/policy/tools";
import type { HermesCall } from "@hermes-action/runtime/hook";

const PLAIN_CD = /^ *cd +([\p{L}\p{N}_./~-]+|'[^'\n]+'|"[^"$`\\!\n]+") *$/u;

/** A background command is not over when its call is. A chat's cron job reports to that chat, which a commit lacks. */
function needsItsSession({ tool, values }: HermesCall, isInJob: boolean): boolean {
  if (tool === "terminal") return !/^(false|null|0|)$/i.test(values.get("background") ?? "");
  const isForThisChat = values.get("action") === "create" && (values.get("deliver") ?? "origin") === "origin";
  return !isInJob && tool.startsWith("cronjob") && isForThisChat;
}

/** A command, or a relative path, means something else in another directory. */
export function placeOf(
  call: HermesCall,
  kind: Classification,
  isInJob: boolean,
): Pick<NewAction, "directory" | "timing"> {
  if (needsItsSession(call, isInJob)) return { timing: "session", directory: call.directory };
  if (kind.timing !== "command" && kind.toolset !== "file") return { timing: kind.timing };
  const [workdir, path] = [call.values.get("workdir"), call.values.get("path")];
  const directory = kind.timing === "command" && workdir && isAbsolute(workdir) ? workdir : call.directory;
  const needsNone = kind.toolset === "file" && path !== undefined && isAbsolute(path) && !call.values.has("patch");
  if (needsNone) return { timing: kind.timing };
  // The hook alone is not told where the shell stands, so there only the Hermes that asked can make the call.
  return directory ? { directory, timing: kind.timing } : { timing: "session" };
}

/** It changes nothing but the directory of the commands that follow, so a rehearsal must really make it. */
export const isPlainCd = ({ tool, values }: HermesCall): boolean =>
  tool === "terminal" && PLAIN_CD.test(values.get("command") ?? "");

/** What a rehearsal is told of a call that would not do what it seems to. */
export function misleadingCall({ tool, values }: HermesCall, { effect }: Classification): string | undefined {
  if (tool === "search_files" && effect === "act")
    return "A pattern or path that starts with - would be taken for an option. Write the - as [-], or the path as ./-.";
  const onlyMoves = tool === "terminal" && /^\s*(cd|pushd)\b[^;&|\n]*$/.test(values.get("command") ?? "");
  return onlyMoves ? "A recorded cd would not move later commands. Give each its directory as workdir." : undefined;
}
