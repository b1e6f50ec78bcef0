import { unlessFaulty } from "@hermes-action/base";
import {
  follows,
  formatHead,
  type Head,
  headPath,
  type Link,
  linkOf,
  parseHead,
  START,
  settledHead,
  withStray,
} from "./chain.js";
import { closeFiles, type LogFile, linesOf, openLog, unreadable } from "./files.js";

const MAX_LISTED = 100;

interface Place {
  file: string;
  line: number;
}

export interface AuditProblem extends Place {
  code: "changed" | "removed" | "reordered" | "inserted" | "cut_off" | "head_lost" | "head_differs" | "head_dropped";
  message: string;
}

/** Lines that nothing vouches for. */
export interface Unchained extends Place {
  lines: number;
  /** `before_chain`: an earlier release wrote them. `stray`: they lie among or after the chain's lines. */
  kind: "before_chain" | "stray";
}

export interface Verification {
  ok: boolean;
  /** The number of the first event that is there. Above 1, the oldest files have been dropped. */
  first?: number;
  head?: string;
  chainedLines: number;
  /** The first hundred of each. */
  problems: AuditProblem[];
  unchained: Unchained[];
}

/** Events that were not where they belong. They may turn up further on. */
interface Gap {
  from: number;
  to: number;
  found: number;
  place: Place;
  /** Something stands in their place. */
  isOccupied: boolean;
}

const events = (from: number, to: number): string => (from === to ? `Event ${from} is` : `Events ${from} to ${to} are`);

/** One pass over the lines, oldest first. After a fault it goes on from the next sound line, so each is named once. */
class Walk {
  readonly problems: AuditProblem[] = [];
  readonly unchained: Unchained[] = [];
  chainedLines = 0;
  first?: Link;
  /** The highest so far. */
  top: Head = START;
  end: Place;
  readonly #gaps: Gap[] = [];
  readonly #heads: readonly [Head, string][];
  #last?: { link: Link; place: Place };
  /** The lines since the last link, by file. */
  #strays: (Place & { lines: number })[] = [];
  #straysHash?: string;
  #suspect?: Place;

  /** Each of `heads` must be in the chain, and comes with its name. */
  constructor(path: string, heads: readonly [Head, string][]) {
    this.end = { file: path, line: 1 };
    this.#heads = heads;
  }

  read(file: LogFile, isOldest: boolean): void {
    for (const { text, number } of linesOf(file)) {
      const [link, place] = [linkOf(text), { file: file.path, line: number }];
      if (link) this.#link(link, place, isOldest);
      else this.#stray(text, place);
      this.end = { file: file.path, line: number + 1 };
    }
  }

  report(code: AuditProblem["code"], { file, line }: Place, message: string): void {
    if (this.problems.length < MAX_LISTED) this.problems.push({ code, file, line, message });
  }

  /** `last` is the highest event that is known to have been written. */
  finish(last: number): void {
    const [stray] = this.#strays;
    if (last > this.top.seq) {
      const what = stray ? "changed or cut off" : "missing: the log's end was cut off, or its file deleted";
      this.report(
        stray ? "changed" : "cut_off",
        stray ? (!this.first && this.#suspect) || stray : this.end,
        `${events(this.top.seq + 1, last)} ${what}.`,
      );
    } else this.#noteStrays(this.first ? "stray" : "before_chain");
    for (const { from, to, found, place, isOccupied } of this.#gaps) {
      if (found > to - from) continue;
      if (isOccupied) this.report("changed", place, `${events(from, to)} changed or cut off.`);
      else
        this.report(
          "removed",
          place,
          `${events(from, to)} missing before this line${place.line === 1 ? ", as if a file was deleted" : ""}.`,
        );
    }
  }

  #stray(text: string, place: Place): void {
    const run = this.#strays.at(-1);
    if (run?.file === place.file) run.lines++;
    else this.#strays.push({ ...place, lines: 1 });
    this.#straysHash = withStray(this.#straysHash, text);
    // A first line that was changed would otherwise be looked for among those of earlier releases.
    if (!this.first && text.includes(',"chain":')) this.#suspect ??= place;
  }

  #noteStrays(kind: Unchained["kind"]): void {
    for (const run of this.#strays) if (this.unchained.length < MAX_LISTED) this.unchained.push({ ...run, kind });
  }

  #link(link: Link, place: Place, isOldest: boolean): void {
    if (!this.#last) this.#begin(link, place, isOldest);
    else if (link.seq <= this.top.seq) this.#outOfOrder(link, place, this.#last.link);
    else if (link.seq > this.top.seq + 1) this.#noteGap(link, place, this.#strays[0]);
    else if (!follows(link, this.top))
      this.report(
        "changed",
        this.#last.place,
        `Event ${this.top.seq} is not the one that event ${link.seq} was written after.`,
      );
    else if (link.after === this.#straysHash) this.#noteStrays("stray");
    else
      this.report(
        this.#strays[0] ? "inserted" : "removed",
        this.#strays[0] ?? place,
        `What stands before event ${link.seq} is not what stood there when it was written.`,
      );

    if (link.headLost)
      this.report(
        "head_lost",
        place,
        "The head's file was gone when this line was written, so events before it may have been cut off.",
      );
    for (const [head, name] of this.#heads) {
      const hash =
        head.seq === link.seq ? link.hash : head.seq === link.seq - 1 && link === this.first ? link.prev : undefined;
      if (hash?.startsWith(head.hash) === false)
        this.report(
          "head_differs",
          place,
          `Event ${head.seq} does not match ${name}: the log up to here was rewritten, or is another one.`,
        );
    }
    if (link.seq > this.top.seq) this.top = link;
    this.chainedLines++;
    [this.#last, this.#strays, this.#straysHash] = [{ link, place }, [], undefined];
  }

  #begin(link: Link, place: Place, isOldest: boolean): void {
    this.first = link;
    if (link.seq === 1) this.#noteStrays("before_chain");
    else if (link.rotated && isOldest) this.#noteStrays("stray");
    else this.#noteGap(link, place, this.#suspect);
  }

  #noteGap(link: Link, place: Place, occupant: Place | undefined): void {
    this.#gaps.push({
      from: this.top.seq + 1,
      to: link.seq - 1,
      found: 0,
      place: occupant ?? place,
      isOccupied: occupant !== undefined,
    });
  }

  #outOfOrder(link: Link, place: Place, before: Link): void {
    const gap = this.#gaps.findLast(({ from, to }) => from <= link.seq && link.seq <= to);
    if (gap) gap.found++;
    // Lines that were moved or copied together are one fault.
    if (follows(link, before)) return;
    const isMoved = gap !== undefined || link.seq < (this.first?.seq ?? 0);
    this.report(
      isMoved ? "reordered" : "inserted",
      place,
      `Event ${link.seq} stands ${isMoved ? "" : "once more, "}after event ${before.seq}.`,
    );
  }
}

function walkLog(path: string, earlier: Head | undefined): Verification {
  // The head first, so that appends which go on meanwhile can only put the log ahead of it.
  const before = settledHead(path);
  const files = openLog(path);
  try {
    const stored = before ?? (settledHead(path) && START);
    const heads: [Head, string][] = [];
    if (stored) heads.push([stored, headPath(path)]);
    if (earlier) heads.push([earlier, "the head that was given"]);
    const walk = new Walk(path, heads);
    for (const file of files) walk.read(file, file === files[0]);
    walk.finish(Math.max(stored?.seq ?? 0, earlier?.seq ?? 0));
    const { first, top, chainedLines, problems, unchained } = walk;
    if (first && !stored)
      walk.report(
        "head_lost",
        { file: headPath(path), line: 1 },
        "The head's file is missing or damaged, so the log's end may have been cut off.",
      );
    if (first && earlier && earlier.seq < first.seq - 1)
      walk.report(
        "head_dropped",
        { file: files[0]?.path ?? path, line: 1 },
        `Event ${earlier.seq} is no longer in the log, so that head proves nothing. Use a later one.`,
      );
    return {
      ok: problems.length === 0,
      first: first?.seq,
      head: first && formatHead(top),
      chainedLines,
      problems,
      unchained,
    };
  } finally {
    closeFiles(files);
  }
}

/** `head` is an earlier one, kept elsewhere: whoever can rewrite the whole log can rewrite its chain too. */
export function verifyLog(path: string, head?: string): Verification {
  const earlier = head === undefined ? undefined : parseHead(head);
  try {
    return walkLog(path, earlier);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Undefined while there is no chain, or its head cannot be read. */
export function currentHead(path: string): string | undefined {
  const head = unlessFaulty(() => settledHead(path));
  return head?.seq ? formatHead(head) : undefined;
}
