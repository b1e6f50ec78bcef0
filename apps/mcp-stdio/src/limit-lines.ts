import { Transform } from "node:stream";
import { exceededLimit, isRecord, parseJson } from "@hermes-action/base";

// With its line end, the most that the SDK's reader takes before it drops the connection without a word.
const MAX_LINE_BYTES = 10 * 1024 * 1024;

export interface Refused {
  /** Of the request, if the line is one and is short enough to be read. */
  id?: string | number;
  reason: string;
}

function refusalOf(line: Buffer): Refused | undefined {
  if (line.length > MAX_LINE_BYTES) return { reason: `has more than ${MAX_LINE_BYTES} bytes` };
  const message = parseJson(line.toString());
  const reason = exceededLimit(message);
  if (!reason) return undefined;
  const id = isRecord(message) && "method" in message ? message.id : undefined;
  return typeof id === "string" || typeof id === "number" ? { id, reason } : { reason };
}

/** Passes on whole lines, one at a time, and holds back those beyond the limits. */
export function limitLines(onRefused: (refused: Refused) => void): Transform {
  let pieces: Buffer[] = [];
  let size = 0;
  const add = (piece: Buffer): void => {
    if (size <= MAX_LINE_BYTES) pieces.push(piece);
    size += piece.length;
  };
  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _, done) {
      let start = 0;
      for (let next = chunk.indexOf(0x0a) + 1; next > 0; next = chunk.indexOf(0x0a, start) + 1) {
        add(chunk.subarray(start, next));
        const line = Buffer.concat(pieces);
        [pieces, size, start] = [[], 0, next];
        const refused = refusalOf(line);
        if (refused) onRefused(refused);
        else this.push(line);
      }
      add(chunk.subarray(start));
      done();
    },
  });
}
