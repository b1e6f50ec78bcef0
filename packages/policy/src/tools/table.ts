type ByTool<T> = Readonly<Record<string, T>>;

/** What we know of a set of tools, as a JSON file holds it. */
export interface Table {
  reads: readonly string[];
  acts: readonly string[];
  /** Argument to regular expression. The tool acts unless all match; an absent argument counts as empty. */
  readsOnlyIf?: ByTool<Readonly<Record<string, string>>>;
  /** Tools that need an open shell or page, and so cannot be called later. */
  session?: readonly string[];
  /** The arguments that name local files, in the notation of `filesOf`. */
  files?: ByTool<readonly string[]>;
  /** Templates, in the notation of `summarise`. The first that can be filled is used. */
  summaries?: ByTool<readonly string[]>;
}

export interface Entry {
  reads: boolean;
  readsOnlyIf: Readonly<Record<string, string>>;
  session: boolean;
  files: readonly string[];
  summaries: readonly string[];
}

/** Hermes turns the hyphens of a tool's name into underscores. */
function spelling(tool: string): string {
  return tool.replaceAll("-", "_");
}

export function entryIn(table: Table, tool: string): Entry | undefined {
  const wanted = spelling(tool);
  const name = [...table.reads, ...table.acts].find((listed) => spelling(listed) === wanted);
  if (name === undefined) return undefined;
  return {
    reads: table.reads.includes(name),
    readsOnlyIf: table.readsOnlyIf?.[name] ?? {},
    session: table.session?.includes(name) ?? false,
    files: table.files?.[name] ?? [],
    summaries: table.summaries?.[name] ?? [],
  };
}

export function readsWith({ reads, readsOnlyIf }: Entry, values: ReadonlyMap<string, string>): boolean {
  return (
    reads &&
    Object.entries(readsOnlyIf).every(([argument, pattern]) => new RegExp(pattern).test(values.get(argument) ?? ""))
  );
}
