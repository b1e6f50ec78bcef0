import { type Check, fail, pass, visibleLine, warn } from "@hermes-action/base";
import { isToolGranted } from "@hermes-action/policy";
import { SELF_TEST_REASON, SELF_TEST_TOOL } from "@hermes-action/runtime/hook";
import type { ToolListing, Trial } from "@hermes-action/runtime/plugin";

const ID = "walls";

function beyond({ offered = [] }: Trial, isExpected: (tool: string) => boolean, run: string): string | undefined {
  const extra = offered.filter((tool) => !isExpected(tool));
  return extra.length > 0 ? `${run} would also be given ${extra.slice(0, 5).join(", ")}` : undefined;
}

function notStopped({ made, said = "", error }: Trial, wall: string): string | undefined {
  if (made) return `a call got past ${wall}`;
  if (error !== undefined || said.includes(SELF_TEST_REASON)) return undefined;
  return `a call was stopped, but did not reach hermes-action through ${wall} (${said.slice(0, 200)})`;
}

/** Judges what the plugin has tried in one profile's Hermes. */
export function judgeWalls(profile: string, walls: ToolListing["walls"]): Check {
  if (!walls) return warn(ID, `${profile}: Not checked, since that takes a working plugin.`);
  const { toolsets, hook, plugin } = walls;
  const faults = [
    beyond(toolsets, (tool) => isToolGranted(tool, ["todo"]), "a plan"),
    hook && notStopped(hook, "the hook"),
    beyond(plugin, (tool) => tool === SELF_TEST_TOOL, "a rehearsal"),
    plugin.offered?.length === 0 && "a rehearsal would have no tools",
    notStopped(plugin, "the plugin"),
    ...Object.entries(walls).map(([name, { error }]) => error && `the ${name} could not be tried (${error})`),
  ].filter((fault) => typeof fault === "string");
  if (faults.length > 0) {
    const fix =
      "Put right what the other checks name. If they name nothing, use a Hermes that hermes-action was run with.";
    return fail(ID, `${profile}: ${visibleLine(faults.join("; "))}. ${fix}`);
  }
  const stoppers = hook ? "the plugin and the hook each stop" : "the plugin stops";
  return pass(ID, `${profile}: Hermes gives only the tools that are named, and ${stoppers} a call.`);
}
