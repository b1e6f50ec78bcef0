// In the bundle, this stands in for node-gyp-build, which the SQLite driver calls to load its binary. That search
// normalises so many paths that V8 starts its optimising compiler, at a cost of 4 MiB and several milliseconds.
const { existsSync } = require("node:fs") as typeof import("node:fs");

const DRIVER = "@photostructure/sqlite";

function prebuiltBinary(): string | undefined {
  if (existsSync("/etc/alpine-release")) return undefined;
  const name = `node_modules/${DRIVER}/prebuilds/${process.platform}-${process.arch}/@photostructure+sqlite.glibc.node`;
  for (let end = __dirname.length; end > 0; ) {
    end = __dirname.lastIndexOf("/", end - 1);
    const directory = __dirname.slice(0, end);
    // As in Node's own search, the nearest copy of the driver is the one.
    if (existsSync(`${directory}/node_modules/${DRIVER}`)) return `${directory}/${name}`;
  }
  return undefined;
}

/** For musl, a binary that was compiled here, or a layout without node_modules. */
function searchAsUsual(): unknown {
  const { createRequire } = require("node:module") as typeof import("node:module");
  const main = createRequire(__filename).resolve(DRIVER);
  return createRequire(main)("node-gyp-build")(`${main}/../..`);
}

module.exports = (): unknown => {
  const path = prebuiltBinary();
  if (!path) return searchAsUsual();
  try {
    const addon = { exports: {} };
    process.dlopen(addon, path);
    return addon.exports;
  } catch {
    return searchAsUsual();
  }
};
