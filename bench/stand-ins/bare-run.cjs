// The system's part of a `run`, with none of our code. Its arguments are a state directory and the parts to play.
const { execFileSync, spawn } = require("node:child_process");

const [state, ...parts] = process.argv.slice(2);
const COMMITS = 7;

if (parts.includes("git"))
  for (const words of ["config --list --name-only -z", "ls-files", "status --porcelain --branch"])
    execFileSync("git", ["--no-optional-locks", ...words.split(" ")]);

if (parts.includes("SQLite")) {
  const { DatabaseSync } = require("@photostructure/sqlite");
  const db = new DatabaseSync(`${state}/store.db`);
  db.exec("PRAGMA synchronous = FULL");
  for (let commit = 0; commit < COMMITS; commit++) db.exec("UPDATE jobs SET startedAt = startedAt + 1");
  db.close();
}

const guard = parts.includes("the guard")
  ? spawn("/bin/sh", ["-c", "sleep 180 & read -r line; kill $!; wait"])
  : undefined;
spawn("hermes", ["chat"])
  .on("close", () => guard?.stdin.end())
  .stdout.pipe(process.stdout);
