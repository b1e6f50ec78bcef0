import { type Labels, visibleLine } from "@hermes-action/base";
import stringWidth from "string-width";

/** In pieces, since the time for measuring a text grows with the square of its length. */
function widthOf(line: string): number {
  // Splitting into graphemes takes most of the time of a long table.
  if (/^[ -~]*$/.test(line)) return line.length;
  return (line.match(/.{1,500}/gsu) ?? []).reduce((width, piece) => width + stringWidth(piece), 0);
}

/** Aligns by the columns that text takes on screen, so that Japanese lines up too. It keeps `widths` for a next page. */
export function formatTable(rows: readonly (readonly (string | undefined)[])[], widths: number[] = []): string {
  const cells = rows.map((row) =>
    row.map((cell) => visibleLine(cell || "-")).map((text) => ({ text, width: widthOf(text) })),
  );
  for (const column of (cells[0] ?? []).keys())
    widths[column] = cells.reduce((most, row) => Math.max(most, row[column]?.width ?? 0), widths[column] ?? 0);
  const lines = cells.map((row) =>
    row.map(({ text, width }, column) => text + " ".repeat((widths[column] ?? 0) - width)),
  );
  return lines.map((line) => `${line.join("  ").trimEnd()}\n`).join("");
}

/** In the user's time zone, to the second. */
export function formatTime(timestamp: string | undefined): string | undefined {
  if (timestamp === undefined) return undefined;
  const date = new Date(timestamp);
  if (Number.isNaN(date.getTime())) return timestamp;
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19).replace("T", " ");
}

/** Shows a downgrade, and the execute that an approved request for approval became. */
export function formatMode({ requestedMode, effectiveMode }: Partial<Labels>): string | undefined {
  return requestedMode === effectiveMode ? effectiveMode : `${requestedMode} > ${effectiveMode}`;
}

export function screenRows(text: string, columns: number): number {
  return text.split("\n").reduce((rows, line) => rows + Math.max(1, Math.ceil(widthOf(line) / columns)), 0);
}
