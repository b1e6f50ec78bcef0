// Loaded into a process before its program. It reports the process's peak memory and cpu time at exit and on SIGUSR2.
const { existsSync, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { join } = require("node:path");

// The worker is started with this path, and so gets the probe too.
process.execPath = join(__dirname, "node");

/** On Linux, getrusage also counts what the parent held when it forked. */
function peakKiB() {
  if (!existsSync("/proc/self/status")) return process.resourceUsage().maxRSS;
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "latin1"))[1]);
}

function report() {
  const { user, system } = process.cpuUsage();
  const path = join(__dirname, `${process.pid}.json`);
  const reading = { peak: peakKiB() * 1024, cpuMs: (user + system) / 1000, atMs: performance.now() };
  writeFileSync(`${path}.part`, JSON.stringify(reading));
  renameSync(`${path}.part`, path);
}

process.on("exit", report).on("SIGUSR2", report);
