import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ERROR_CODES as CODES, ACTION_CODES as CODES_OF_ACTIONS } from "../../packages/base/dist/index.js";
import { createBridge } from "../../packages/core/dist/index.js";
import { assertDescribed } from "./described.mjs";
import { ACTION_CODES, ERROR_CODES } from "./descriptions/errors.mjs";
import { EXPORTS, METHODS } from "./descriptions/library.mjs";
import { code, table } from "./markdown.mjs";

// Types leave nothing behind at run time, so their names are read from the source.
const source = (path) => readFileSync(new URL(`../../packages/${path}`, import.meta.url), "utf8");
const rowsOf = (descriptions) => Object.entries(descriptions).map(([name, meaning]) => [code(name), meaning]);

export function libraryExports() {
  const lists = [...source("core/src/index.ts").matchAll(/export (?:type )?\{([^}]*)\}/g)];
  const names = lists.flatMap(([, list]) => list.match(/\w+(?=\s*(?:,|$))/g));
  assertDescribed(names, EXPORTS, "library.mjs");
  return table(["Name", "Is"], rowsOf(EXPORTS));
}

function methodsOf(object, prefix = "") {
  return Object.entries(object).flatMap(([name, value]) =>
    typeof value === "function" ? [prefix + name] : methodsOf(value, `${prefix}${name}.`),
  );
}

export async function libraryMethods() {
  const home = mkdtempSync(join(tmpdir(), "hermes-reference-"));
  try {
    const bridge = await createBridge({ cwd: home, env: { HOME: home }, config: {} });
    await bridge.close();
    assertDescribed(methodsOf(bridge), METHODS, "library.mjs");
  } finally {
    rmSync(home, { recursive: true });
  }
  const rows = Object.entries(METHODS).map(([name, { takes, gives }]) => [code(`${name}(${takes})`), gives]);
  return table(["Method", "Resolves with"], rows);
}

export function errorCodes() {
  assertDescribed(CODES, ERROR_CODES, "errors.mjs");
  return table(["Code", "Meaning"], rowsOf(ERROR_CODES));
}

export function actionCodes() {
  assertDescribed(CODES_OF_ACTIONS, ACTION_CODES, "errors.mjs");
  return table(["`code`", "Means"], rowsOf(ACTION_CODES));
}
