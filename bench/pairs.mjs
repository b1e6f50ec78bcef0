export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Samples the sides in turn, in alternating order, so that a change in the machine's speed hits all alike. A first
 * round fills the caches and is dropped. Returns the samples by side; a side that is undefined is left out.
 */
export async function interleave(rounds, sides) {
  const present = Object.entries(sides).filter(([, sample]) => sample);
  const samples = Object.fromEntries(present.map(([name]) => [name, []]));
  for (let round = 0; round <= rounds; round++) {
    for (const [name, sample] of round % 2 ? present.toReversed() : present) {
      const value = await sample();
      if (round > 0) samples[name].push(value);
    }
  }
  return samples;
}

export const medianRatio = (over, under) => median(over.map((value, round) => value / under[round]));
export const medianDifference = (more, less) => median(more.map((value, round) => value - less[round]));

/** In milliseconds. */
export async function wallTime(work) {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}
