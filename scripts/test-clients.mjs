// Runs the tests that drive the real Codex and Claude Code, where neither can reach anything but loopback.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve, sep } from "node:path";

const CLIENTS = { "@openai/codex": "0.177.3", "@anthropic-ai/claude-code": "2.1.358" };

const root = resolve(import.meta.dirname, "..");
const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
const directory = resolve(process.env.HERMES_ACTION_CLIENTS_DIR || join(cache, "hermes-action-clients"));

function refuse(message) {
  console.error(message);
  process.exit(1);
}

function inNamespace(command, options) {
  const flags = process.getuid?.() === 0 ? "-n" : "-rn";
  // Some distributions keep ip off an ordinary user's PATH.
  const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  return spawnSync("unshare", [flags, "/bin/sh", "-c", script, "sh", ...command], { cwd: root, ...options });
}

function isInstalled([name, version]) {
  const manifest = join(directory, "node_modules", name, "package.json");
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
}

function install() {
  const packages = Object.entries(CLIENTS).map(([name, version]) => `${name}@${version}`);
  console.error(`Installing ${packages.join(" and ")} (about 700 MB) into ${directory}...`);
  mkdirSync(directory, { recursive: true });
  const flags = ["--prefix", directory, "--ignore-scripts", "--save-exact", "--include=optional", "--no-audit"];
  const { status } = spawnSync("npm", ["install", ...flags, ...packages], { cwd: directory, stdio: "inherit" });
  if (status !== 0) refuse("The clients could not be installed.");
}

if (`${directory}${sep}`.startsWith(`${root}${sep}`))
  refuse(`${directory} is inside the repository. Set HERMES_ACTION_CLIENTS_DIR to a directory outside it.`);

const trial = inNamespace(["true"], { encoding: "utf8" });
if (trial.status !== 0) {
  refuse(
    `The real clients run only in a network namespace of their own, and none could be made: ${trial.error?.message ?? trial.stderr.trim()}\n` +
      "Use Linux with unshare (util-linux) and ip (iproute2), as root or with unprivileged user namespaces allowed.",
  );
}
if (!Object.entries(CLIENTS).every(isInstalled)) install();

const vitest = [join(root, "node_modules", ".bin", "vitest"), "run", "--project", "clients", ...process.argv.slice(2)];
const env = { ...process.env, HERMES_ACTION_CLIENTS_DIR: directory };
process.exit(inNamespace(vitest, { env, stdio: "inherit" }).status ?? 1);
