import type { Check } from "@hermes-action/base";
import { print, printJson } from "./output.js";

const LABELS = { pass: "[ok]  ", warn: "[warn]", fail: "[FAIL]" };

/** Prints a diagnosis, and returns its exit code. */
export function reportChecks(checks: readonly Check[], asJson = false): number {
  const ok = checks.every(({ status }) => status !== "fail");
  if (asJson) printJson({ ok, checks });
  else {
    const lines = checks.map(
      ({ id, status, detail }) => `${LABELS[status]} ${id}: ${detail.replaceAll("\n", "\n       ")}`,
    );
    print(`${lines.join("\n")}\n${ok ? "" : "Some checks failed.\n"}`);
  }
  return ok ? 0 : 1;
}
