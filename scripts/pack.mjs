// Writes the tarballs of the CLI and of core to dist/. Each installs on its own, without a published package of ours.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "..");
const destination = join(root, "dist");
const readManifest = (directory) => JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));

/** Copies a built package, and nests the workspace packages that it needs under the top one's node_modules. */
function stage(source, target, top = { directory: target, bundled: {}, external: {} }) {
  const { dependencies = {}, devDependencies: _tools, scripts: _scripts, ...manifest } = readManifest(source);
  for (const name of manifest.files) cpSync(join(source, name), join(target, name), { recursive: true });
  for (const [name, range] of Object.entries(dependencies)) {
    const installed = join(source, "node_modules", name);
    const { version } = readManifest(installed);
    if (!range.startsWith("workspace:")) top.external[name] = version;
    else if (!top.bundled[name]) {
      top.bundled[name] = version;
      stage(installed, join(top.directory, "node_modules", name), top);
    }
  }
  if (target === top.directory) {
    manifest.dependencies = { ...top.external, ...top.bundled };
    manifest.bundleDependencies = Object.keys(top.bundled);
    for (const name of ["README.md", "LICENSE", "docs"])
      cpSync(join(root, name), join(target, name), { recursive: true });
    manifest.files.push("docs");
  }
  writeFileSync(join(target, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
}

rmSync(destination, { recursive: true, force: true });
mkdirSync(destination);
for (const source of ["apps/cli", "packages/core"]) {
  const staging = mkdtempSync(join(tmpdir(), "hermes-action-pack-"));
  try {
    stage(join(root, source), staging);
    const name = execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: staging });
    console.log(join("dist", name.toString().trim()));
  } finally {
    rmSync(staging, { recursive: true });
  }
}
