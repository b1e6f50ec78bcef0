import type { RunEvent } from "@hermes-action/base";
import { hasScreen, paint } from "./output.js";

const TICK_MS = 1000;

export interface Progress {
  onEvent(event: RunEvent): void;
  say(activity: string): void;
  /** Frees the line for a message. The next tick draws it again. */
  erase(): void;
  stop(): void;
}

function activityOf(event: RunEvent): string | undefined {
  if (event.type === "tool") return `Hermes is using ${event.name}`;
  if (event.type === "text") return "Hermes is writing";
  return event.type === "session" ? undefined : "Hermes is working";
}

/** One line on a terminal, from the first second on: the time so far and what Hermes is doing. */
export function startProgress(initial: string): Progress {
  // The first use of `performance` loads nine modules, which a dry run can do without.
  const startedAt = process.uptime();
  let activity = initial;
  let width = 0;
  let isAsking = false;
  const erase = (): void => {
    if (width > 0) process.stderr.write(`\r${" ".repeat(width)}\r`);
    width = 0;
  };
  const draw = (): void => {
    if (isAsking) return;
    const seconds = Math.round(process.uptime() - startedAt);
    const time = seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
    // ASCII only and short of the margin, so that a carriage return is enough to redraw it.
    const line = `[${time}] ${activity.replace(/[^ -~]/g, "?")}`.slice(0, (process.stderr.columns || 80) - 1);
    process.stderr.write(`\r${paint("dim", line.padEnd(width))}`);
    width = line.length;
  };
  const timer = hasScreen() ? setInterval(draw, TICK_MS) : undefined;
  return {
    onEvent(event) {
      activity = activityOf(event) ?? activity;
      // A question takes the line until the run goes on.
      isAsking = event.type === "approval";
      if (isAsking) erase();
    },
    say(text) {
      activity = text;
    },
    erase,
    stop() {
      clearInterval(timer);
      erase();
    },
  };
}
