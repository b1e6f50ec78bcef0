// A clock can be wrong for one process or for the whole machine. Two witnesses check it: the time that the kernel
// gives a file, and the uptime, which nobody sets.
import { uptime } from "node:os";
import { join } from "node:path";
import { monotonicMs, readJsonObject, unlessFaulty, writeFileAtomic } from "@hermes-action/base";
import * as v from "valibot";
import { Changes } from "./changes.js";

/** Clocks that are this close agree. */
export const TOLERANCE_MS = 60_000;
const LONGEST_DOUBT_MS = 86_400_000;
// A night with the power off is doubted for minutes, and 40 days for ten hours.
const DOUBT_PER_JUMP = 1 / 100;
const CHECK_EVERY_MS = 5000;
const SAVE_EVERY_MS = 600_000;

/** All are the same unless the clock is in doubt. */
export interface Time {
  /** The latest that it may be. For stamps, and for whether a yes, a grant or a token still holds. */
  now(): number;
  /** A time that has certainly come. For whatever cannot be undone. */
  certain(): number;
  /** Whichever of the two the witnesses bear out. */
  believed(): number;
}

export const trusting = (now: () => number): Time => ({ now, certain: now, believed: now });

export const isInDoubt = (time: Time): boolean => time.now() - time.certain() > TOLERANCE_MS;

const Reading = v.object({
  uptime: v.number(),
  believed: v.number(),
  /** What the machine's clock says instead, and for how much uptime it has kept to that. */
  doubt: v.optional(v.object({ at: v.number(), forMs: v.number() })),
});
export type Reading = v.InferOutput<typeof Reading>;

/** At least this much has passed, with or without a restart. */
const elapsedSince = (reading: Reading, up: number): number => (up >= reading.uptime ? up - reading.uptime : up);

/** A jump looks the same whether the machine was off or its clock is wrong, so it is believed once it has lasted. */
export function nextReading(reading: Reading, up: number, machine: number): Reading {
  const elapsed = elapsedSince(reading, up);
  const follows = (time: number): boolean => machine >= time - TOLERANCE_MS;
  const fits = (time: number): boolean => follows(time) && machine <= time + elapsed + TOLERANCE_MS;
  if (fits(reading.believed)) return { uptime: up, believed: machine };
  const { doubt } = reading;
  const next = { uptime: up, believed: reading.believed + elapsed };
  // A machine that is switched off each night jumps again before its last jump is believed.
  if (!doubt || !(doubt.at > reading.believed ? follows : fits)(doubt.at))
    return { ...next, doubt: { at: machine, forMs: 0 } };
  const forMs = doubt.forMs + elapsed;
  if (forMs < Math.min(LONGEST_DOUBT_MS, Math.abs(doubt.at - reading.believed) * DOUBT_PER_JUMP))
    return { ...next, doubt: { at: doubt.at + elapsed, forMs } };
  return nextReading({ uptime: reading.uptime, believed: doubt.at }, up, machine);
}

/** A sandbox may forbid the question. */
const uptimeMs = (): number => unlessFaulty(() => Math.round(uptime() * 1000)) ?? monotonicMs();

/** The time, as far as a state directory believes it. It never throws, and never makes the directory. */
export class Clock implements Time {
  readonly #path: string;
  readonly #changes: Changes;
  #checked?: { wall: number; ticks: number; correction: number };

  constructor(stateDirectory: string) {
    this.#path = join(stateDirectory, "clock.json");
    this.#changes = new Changes(stateDirectory);
  }

  now(): number {
    const wall = Date.now();
    return wall + Math.max(0, this.#correction(wall));
  }

  certain(): number {
    const wall = Date.now();
    return wall + Math.min(0, this.#correction(wall));
  }

  believed(): number {
    const wall = Date.now();
    return wall + this.#correction(wall);
  }

  #correction(wall: number): number {
    const [ticks, last] = [performance.now(), this.#checked];
    if (last && ticks - last.ticks < CHECK_EVERY_MS && Math.abs(wall - last.wall - (ticks - last.ticks)) < 1000)
      return last.correction;
    const off = this.#check(wall) - wall;
    this.#checked = { wall, ticks, correction: Math.abs(off) > TOLERANCE_MS ? off : 0 };
    return this.#checked.correction;
  }

  #check(wall: number): number {
    const [reading, up] = [this.#read(), uptimeMs()];
    const isExpected = reading && Math.abs(reading.believed + elapsedSince(reading, up) - wall) <= TOLERANCE_MS;
    const machine = isExpected ? wall : (this.#changes.kernelTime() ?? wall);
    const next = reading ? nextReading(reading, up, machine) : { uptime: up, believed: machine };
    const isNews = !reading || !isExpected || reading.doubt || Math.abs(up - reading.uptime) > SAVE_EVERY_MS;
    try {
      if (isNews) writeFileAtomic(this.#path, JSON.stringify(next));
    } catch {
      // Then a doubt lasts longer.
    }
    return next.believed;
  }

  #read(): Reading | undefined {
    const reading = readJsonObject(this.#path, 4096);
    return v.is(Reading, reading) ? reading : undefined;
  }
}
