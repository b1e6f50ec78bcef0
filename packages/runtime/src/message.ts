// Reads one JSON object from bytes. Parsed as a whole, a message with the longest answer would take over 100 MiB.
import { randomUUID } from "node:crypto";
import { LONG_TEXT } from "@hermes-action/base";
import { type Fields, parseCutObject, parseEvent } from "./json.js";
import { isEscaped, LongString } from "./long-string.js";
import type { BoundedText } from "./process/capture.js";

const QUOTE = 0x22;
const MASK = "[key]";

export interface MessageOptions {
  /** How many bytes stand before the JSON. */
  skip?: number;
  /** To be masked, as JSON spells it. It is longer than the mask. */
  secret?: string;
}

function maskInPlace(bytes: Buffer, secret: string): Buffer {
  let [read, written] = [0, 0];
  for (let found = bytes.indexOf(secret); found >= 0; found = bytes.indexOf(secret, read)) {
    written += bytes.copy(bytes, written, read, found);
    written += bytes.write(MASK, written);
    read = found + Buffer.byteLength(secret);
  }
  return read === 0 ? bytes : bytes.subarray(0, written + bytes.copy(bytes, written, read));
}

/** The JSON with a unique name in the place of each long string. */
function setLongStringsAside(bytes: Buffer): { json: string; strings: Map<unknown, LongString> } {
  const strings = new Map<unknown, LongString>();
  let json = "";
  let keptFrom = 0;
  for (let start = bytes.indexOf(QUOTE) + 1; start > 0; ) {
    let end = bytes.indexOf(QUOTE, start);
    while (end >= 0 && isEscaped(bytes, end)) end = bytes.indexOf(QUOTE, end + 1);
    if (end < 0) end = bytes.length;
    if (end - start >= LONG_TEXT) {
      const name = `[long text ${randomUUID()}]`;
      strings.set(name, new LongString(bytes.subarray(start, end)));
      json += bytes.toString("utf8", keptFrom, start) + name;
      keptFrom = end;
    }
    start = bytes.indexOf(QUOTE, end + 1) + 1;
  }
  return { json: json + bytes.toString("utf8", keptFrom), strings };
}

function isValid(string: LongString): boolean {
  try {
    for (const _ of string.pieces());
    return true;
  } catch {
    return false;
  }
}

/** A field that holds a long string becomes a LongString, and the source is then left empty. */
export function parseMessage(source: BoundedText, { skip = 0, secret }: MessageOptions = {}): Fields | undefined {
  const parse = source.truncated ? parseCutObject : parseEvent;
  const isLong = source.length >= LONG_TEXT;
  const given = (isLong ? source.takeBytes() : source.bytes()).subarray(skip);
  const bytes = secret ? maskInPlace(given, secret) : given;
  if (!isLong) return parse(bytes.toString());

  const { json, strings } = setLongStringsAside(bytes);
  const fields = [...strings.values()].every(isValid) ? parse(json) : undefined;
  return fields && Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, strings.get(value) ?? value]));
}
