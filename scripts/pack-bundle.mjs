// Writes the MCPB bundle to dist/: the CLI with its one native dependency, so that it starts as soon as it is unpacked.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { BUNDLE_MANIFEST } from "./distribution.mjs";

const root = resolve(import.meta.dirname, "..");
const cli = join(root, "apps/cli");
const target = join(
  resolve(process.argv[2] ?? join(root, "dist")),
  `hermes-action-${JSON.parse(BUNDLE_MANIFEST).version}.mcpb`,
);
const staging = mkdtempSync(join(tmpdir(), "hermes-action-bundle-"));

/** pnpm keeps a package's dependencies beside it. C sources and other systems' binaries are left out. */
function copyDependencies(directory, modules) {
  for (const name of Object.keys(
    JSON.parse(readFileSync(join(directory, "package.json"), "utf8")).dependencies ?? {},
  )) {
    const source = realpathSync(join(modules, name));
    const filter = (path) => !/^(src|node_modules|prebuilds\/win32)/.test(relative(source, path));
    cpSync(source, join(staging, "node_modules", name), { recursive: true, filter });
    copyDependencies(source, source.slice(0, -name.length));
  }
}

try {
  cpSync(join(cli, "dist"), join(staging, "server"), { recursive: true });
  cpSync(join(root, "LICENSE"), join(staging, "LICENSE"));
  copyDependencies(cli, join(cli, "node_modules"));
  writeFileSync(join(staging, "manifest.json"), BUNDLE_MANIFEST);
  mkdirSync(join(target, ".."), { recursive: true });
  // The vendor's packer validates the manifest first.
  execFileSync(join(cli, "node_modules/.bin/mcpb"), ["pack", staging, target], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  console.log(relative(root, target));
} finally {
  rmSync(staging, { recursive: true });
}
