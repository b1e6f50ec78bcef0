import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { MEASURES } from "./measures.mjs";

const NAMES = Object.keys(MEASURES);
const PEER = "hermes-action-bridge";

export const USAGE = `Usage: npm run bench -- [options]
  --peer PATH    An installed ${PEER}: its program or its package's directory
  --hermes PATH  A real Hermes. It runs in a scratch home, with a scripted model
  --only NAMES   Some of: ${NAMES.join(", ")}
  --quick        Tiny sizes, to see that the benchmarks work. No target is judged`;

const FULL = {
  pairs: 31,
  fewPairs: 7,
  hermesPairs: 5,
  calls: 201,
  stored: [1000, 100_000],
  receipts: [1000, 1_000_000],
  queued: 1000,
  bytes: 1e9,
  events: 180_000,
  idleMs: 60_000,
};
const QUICK = {
  pairs: 1,
  fewPairs: 1,
  hermesPairs: 1,
  calls: 1,
  stored: [10, 100],
  receipts: [100, 1000],
  queued: 2,
  bytes: 1e6,
  events: 300,
  idleMs: 100,
};

/** npm runs a script in the package's directory, and says where it was called. */
function existing(option, path) {
  const absolute = resolve(process.env.INIT_CWD ?? "", path);
  if (!existsSync(absolute)) throw new Error(`${option}: ${absolute} does not exist.`);
  return absolute;
}

function findPeer(path) {
  let directory = realpathSync(existing("--peer", path));
  while (!existsSync(join(directory, "package.json")) && directory !== "/") directory = dirname(directory);
  const { name, version, bin } = directory === "/" ? {} : JSON.parse(readFileSync(join(directory, "package.json")));
  if (name !== PEER) throw new Error(`--peer: ${path} is no part of a package named ${PEER}.`);
  return { script: existing("--peer", join(directory, Object.values(bin)[0])), label: `${name} ${version}` };
}

function findHermes(path) {
  const program = existing("--hermes", path);
  if (!statSync(program).isFile()) throw new Error(`--hermes: ${program} is not a program.`);
  return program;
}

export function readOptions(args) {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  const options = { peer: text, hermes: text, only: { ...text, multiple: true }, quick: flag, help: flag };
  const { peer, hermes, only = NAMES, quick, help } = parseArgs({ args, options }).values;
  const picked = only.flatMap((names) => names.split(",")).map((name) => name.trim());
  const unknown = picked.find((name) => !NAMES.includes(name));
  if (unknown !== undefined) throw new Error(`--only: there is no measure "${unknown}".`);
  return {
    peer: peer === undefined ? undefined : findPeer(peer),
    hermes: hermes === undefined ? undefined : findHermes(hermes),
    only: NAMES.filter((name) => picked.includes(name)),
    size: quick ? QUICK : FULL,
    quick,
    help,
  };
}
