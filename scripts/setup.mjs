// Installs and builds the workspace with nothing but Node and npm. All it prints goes to stderr.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join, sep } from "node:path";

const root = realpathSync(join(import.meta.dirname, ".."));
const modules = join(root, "node_modules");
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

/** `prepare` also runs under pnpm, under our own install, and once too early in npm's git clone. */
function prepareShouldBuild({ npm_config_user_agent = "", HERMES_ACTION_SETUP, _PACOTE_NO_PREPARE_ }) {
  return npm_config_user_agent.startsWith("npm/") && !HERMES_ACTION_SETUP && !_PACOTE_NO_PREPARE_;
}

/** In a global install from git, npm links the package to a temporary clone and then deletes the clone. Returns the repaired directory. */
function replaceLinkToTemporaryClone(prefix) {
  if (!prefix || !root.includes(["", "_cacache", "tmp", "git-clone"].join(sep))) return;
  const installed = join(prefix, "lib", "node_modules", manifest.name);
  if (!existsSync(installed) || !lstatSync(installed).isSymbolicLink() || realpathSync(installed) !== root) return;
  unlinkSync(installed);
  mkdirSync(installed);
  return installed;
}

/** Making that link also deleted the dependencies that npm had unpacked, and it does not unpack them again. */
function restoreDependencies(installed) {
  for (const name of Object.keys(manifest.dependencies)) {
    // pnpm keeps a package and its own dependencies side by side.
    const withSiblings = realpathSync(join(modules, name)).slice(0, -name.length - 1);
    cpSync(withSiblings, join(installed, "node_modules"), {
      recursive: true,
      dereference: true,
      filter: (path) => basename(path) !== ".bin",
    });
  }
}

function run(command, args) {
  // The outer npm's settings would make pnpm install globally, or leave out the build tools.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|location|force|omit|production|dry_run)$/i.test(name),
  );
  const env = { ...Object.fromEntries(inherited), HERMES_ACTION_SETUP: "1" };
  const { status, error, stdout, stderr } = spawnSync(command, args, {
    cwd: root,
    env,
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (status === 0) return;
  process.stderr.write(
    `${stdout ?? ""}${stderr ?? ""}\n${command} ${args.join(" ")} failed. ${error?.message ?? ""}\n`,
  );
  process.exit(status ?? 1);
}

function install() {
  const stamp = join(modules, ".installed");
  const wanted = createHash("sha256")
    .update(readFileSync(join(root, "pnpm-lock.yaml")))
    .digest("hex");
  const touchedByNpm = existsSync(join(modules, ".package-lock.json"));
  if (!touchedByNpm && existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  process.stderr.write("Installing dependencies and building...\n");
  if (touchedByNpm || !existsSync(join(modules, ".modules.yaml"))) rmSync(modules, { recursive: true, force: true });
  run("npx", [
    "--yes",
    manifest.packageManager,
    "install",
    "--frozen-lockfile",
    "--prod=false",
    "--config.confirmModulesPurge=false",
  ]);
  writeFileSync(stamp, wanted);
}

const isPrepare = process.argv.includes("--prepare");
if (isPrepare && !prepareShouldBuild(process.env)) process.exit(0);
const repaired = isPrepare && replaceLinkToTemporaryClone(process.env.npm_config_global_prefix);
install();
run(join(modules, ".bin", "pnpm"), ["run", "compile"]);
if (repaired) restoreDependencies(repaired);
