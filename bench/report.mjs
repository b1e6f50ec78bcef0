import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { median, medianRatio } from "./pairs.mjs";

const LOAD_BEFORE = loadavg()[0];

export const count = (number) => number.toLocaleString("en");
export const ms = (value) => `${value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)} ms`;
export const mib = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)} ×`;

export const verdict = (isMet) => (isMet ? "met" : "missed");

const GROWTH_LIMIT = 1.5;

/** Whether a step takes about as long with much stored as with little. */
export function growthRow(measure, { small, large }) {
  const ratio = medianRatio(large, small);
  const measured = `${times(ratio)}: ${ms(median(large))} against ${ms(median(small))}`;
  return { measure, target: `≤ ${GROWTH_LIMIT} × the time`, measured, result: verdict(ratio <= GROWTH_LIMIT) };
}

/** `peaks` holds bytes by the name of the process. */
export function memoryRow(measure, peaks) {
  const measured = Object.entries(peaks).map(([name, bytes]) => `${name} ${mib(bytes)}`);
  return { measure, target: "none", measured: measured.join(", ") };
}

function markdown(lines) {
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const ruled = lines.toSpliced(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return ruled.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`).join("\n");
}

export function table(rows, { quick }) {
  const cellsOf = ({ measure, target = "", measured = "", result = "" }) => {
    const isVerdict = result === "met" || result === "missed";
    return [measure, target, measured, quick && isVerdict ? "not judged" : result];
  };
  return markdown([["Measure", "Target", "Measured", "Result"], ...rows.map(cellsOf)]);
}

export function describeRun({ peer }, rows, seconds) {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return markdown([
    ["Run", "Figures"],
    [
      "Machine",
      `${availableParallelism()} cores of ${cpus()[0]?.model}, ${memory}, ${process.platform} ${process.arch}`,
    ],
    ["Load average before", LOAD_BEFORE.toFixed(1)],
    ["Node", process.versions.node],
    ["Peer", peer?.label ?? "not given"],
    ["Hermes", rows.find(({ hermes }) => hermes)?.hermes ?? "not run"],
    ["Time", `${Math.round(seconds)} s`],
  ]);
}
