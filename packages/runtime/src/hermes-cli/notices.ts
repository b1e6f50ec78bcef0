// In text mode Hermes prints notices on stdout, ahead of its answer. Only that leading part is searched, so an
// answer that quotes a notice stays whole.

const HEAD_CHARACTERS = 1024 * 1024;

/** Given the lines and the index of one, returns the index after the notice that starts there, if one does. */
type Recogniser = (lines: readonly string[], start: number) => number | undefined;

function skipWhile(lines: readonly string[], start: number, holds: (line: string, index: number) => boolean): number {
  let index = start;
  while (index < lines.length && holds(lines[index] ?? "", index)) index++;
  return index;
}

/** Hermes' display layer ends its lines with CRLF even on a pipe, while the answer has plain line feeds. */
const isDisplayLine = (line: string | undefined): boolean => line?.endsWith("\r\n") ?? false;

/** `rest` is given the index of the second line. Without it, the notice has only one. */
function startingWith(first: RegExp, rest: Recogniser = (_, next) => next): Recogniser {
  return (lines, start) => (first.test(lines[start] ?? "") ? rest(lines, start + 1) : undefined);
}

/** Counts by the hunk headers, because an answer may well start with `-` or `+`. */
function afterDiff(lines: readonly string[], start: number): number {
  let remaining = 0;
  return skipWhile(lines, start, (line, index) => {
    const hunk = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/.exec(line);
    if (hunk) remaining = Number(hunk[1] ?? 1) + Number(hunk[2] ?? 1);
    else if (remaining > 0 && /^[ +-]/.test(line)) remaining -= line.startsWith(" ") ? 2 : 1;
    else if (/^… omitted \d+ diff line/.test(line)) remaining = 0;
    else return line.startsWith("\\ No newline") || (line.includes(" → ") && /^@@ /.test(lines[index + 1] ?? ""));
    return true;
  });
}

function afterApprovalMenu(lines: readonly string[], start: number): number | undefined {
  const choice = skipWhile(lines, start, (line) => !/^\s+Choice \[/.test(line));
  return choice < lines.length ? skipWhile(lines, choice + 1, (line) => /^\s*$|^\s+[✗✓⏱] /.test(line)) : undefined;
}

/** The box is never closed, so only the line endings show where it ends. */
function afterReasoning(lines: readonly string[], next: number): number {
  return isDisplayLine(lines[next - 1]) ? skipWhile(lines, next, isDisplayLine) : next;
}

const RECOGNISERS: readonly Recogniser[] = [
  // Wrapped at 80 columns, after a comma.
  startingWith(/^Warning: Unknown toolsets:/, (lines, next) =>
    skipWhile(lines, next, (_, index) => /[,:] ?\r?\n$/.test(lines[index - 1] ?? "")),
  ),
  startingWith(/^ {2}┊ review diff/, afterDiff),
  startingWith(/^┌─ Reasoning ─/, afterReasoning),
  startingWith(/^\s+⚠️? +DANGEROUS COMMAND:/, afterApprovalMenu),
  startingWith(/^⚠️? +Compression model /, (lines, next) => skipWhile(lines, next, (line) => line.startsWith("  "))),
  startingWith(/^⚠️? +Reached maximum iterations \(\d+\)/),
  startingWith(/^\s*⏱ Timeout [—-] denying command/),
  startingWith(/^\(clarify timed out after /),
  startingWith(/^↻ Resumed session /),
  startingWith(/^ {2}[⚠┊↻⏱✗✓◆].*\r\n$/),
];

function leadingNoticeLength(output: string): number {
  const lines = output.slice(0, HEAD_CHARACTERS).split(/(?<=\n)/);
  let end = 0;
  for (;;) {
    const start = skipWhile(lines, end, (line) => line.trim() === "");
    const next = RECOGNISERS.map((recognise) => recognise(lines, start)).find((index) => index !== undefined);
    if (next === undefined) return lines.slice(0, end).join("").length;
    end = next;
  }
}

const NO_ANSWER = /^(\(empty\)|Model generated invalid tool call: \S*)\s*$/;
const NO_REPLY_FOOTER = /(^|\n)⚠️? No reply: .*\s*$/;
const FAILURE =
  /^\s*(API call failed |HTTP \d{3}: |Error: |Unknown provider |No .{1,40} credentials found|Session not found: |It looks like Hermes isn't configured)/;

export interface Separated {
  answer: string;
  notices: string;
}

/** Takes off what Hermes says in place of an answer, or after a partial one. */
export function separateFailureNotice(text: string, failed: boolean): Separated {
  if (NO_ANSWER.test(text) || (failed && FAILURE.test(text))) return { answer: "", notices: text };
  const tail = text.slice(-1000);
  const footer = NO_REPLY_FOOTER.exec(tail)?.[0] ?? "";
  return { answer: text.slice(0, text.length - footer.length), notices: footer };
}

export function separateNotices(output: string, failed: boolean): Separated {
  const length = leadingNoticeLength(output);
  const { answer, notices } = separateFailureNotice(output.slice(length), failed);
  return { answer, notices: output.slice(0, length).replaceAll("\r\n", "\n") + notices };
}
