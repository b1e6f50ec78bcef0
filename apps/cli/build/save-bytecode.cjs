// Loaded before the launcher. At exit, a script's bytecode holds what it came with and every function that ran.
const { writeFileSync } = require("node:fs");

process.on("hermes-action:chunk", ({ path, origin, script }) =>
  process.once("exit", () => writeFileSync(`${path}.v8`, Buffer.concat([origin, script.createCachedData()]))),
);
process.setMaxListeners(0);
