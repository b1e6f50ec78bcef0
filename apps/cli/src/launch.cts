#!/usr/bin/env node
// Loads the bundle's chunks with the bytecode that the build left beside them, which saves a quarter of the start-up.
// Nothing is ever written here: what runs comes from the installation alone.
const { readFileSync } = require("node:fs") as typeof import("node:fs");
const { Script } = require("node:vm") as typeof import("node:vm");

const modules = new Map<string, { exports: object }>();
const ENGINE = Buffer.from(`${process.version} ${process.platform} ${process.arch}\n`);

/** V8 itself compares only the source's length, and would run stale code for a file that was edited. */
function bytecodeOf(path: string, origin: Buffer): Buffer | undefined {
  try {
    const saved = readFileSync(`${path}.v8`);
    return origin.equals(saved.subarray(0, origin.length)) ? saved.subarray(origin.length) : undefined;
  } catch {
    return undefined;
  }
}

function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const known = modules.get(id);
  if (known) return known.exports;

  const path = __dirname + id.slice(1);
  const source = readFileSync(path);
  const origin = Buffer.concat([ENGINE, source]);
  const wrapped = `(function(exports,require,module,__filename,__dirname){${source}\n})`;
  // Bytecode keeps the name, so a whole path would be that of the machine that built it.
  const script = new Script(wrapped, { filename: id, cachedData: bytecodeOf(path, origin) });
  // The build listens, and saves the script's bytecode after its origin.
  (process as NodeJS.EventEmitter).emit("hermes-action:chunk", { path, origin, script });
  const chunk = { exports: {} };
  modules.set(id, chunk);
  try {
    script.runInThisContext().call(chunk.exports, chunk.exports, load, chunk, path, __dirname);
  } catch (error) {
    modules.delete(id);
    throw error;
  }
  return chunk.exports;
}

load("./main.js");
