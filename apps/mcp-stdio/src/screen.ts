import { Transform } from "node:stream";
import { jsonExcess } from "@hermes-action/base";

// With its line end, the most that the SDK's reader takes before it drops the connection without a word.
const MAX_LINE_BYTES = 10 * 1024 * 1024;
const EDGE_BYTES = 256;
const ID = String.raw`"id"\s*:\s*(\d{1,15}|"[\w.:-]{1,100}")`;
const ID_AT_START = new RegExp(String.raw`^\s*\{[^{[]*?${ID}`);
const ID_AT_END = new RegExp(String.raw`${ID}[^}\]]*\}\s*$`);

export interface Refused {
  /** Of the request, if the line is one. */
  id?: string | number;
  reason: string;
}

/** Clients write the id before or after the parameters, so the line's two ends are enough. */
function requestId(start: string, end: string): Refused["id"] {
  const id = ID_AT_START.exec(start)?.[1] ?? ID_AT_END.exec(end)?.[1];
  return id && /"method"\s*:/.test(start + end) ? JSON.parse(id.replace(/^0+(?=\d)/, "")) : undefined;
}

/** Passes on whole lines, one at a time, and holds back those beyond the limits. */
export function screenLines(onRefused: (refused: Refused) => void): Transform {
  let pieces: Buffer[] = [];
  let size = 0;
  let end = "";
  const add = (piece: Buffer): void => {
    size += piece.length;
    end = (end + piece.subarray(-EDGE_BYTES).toString("latin1")).slice(-EDGE_BYTES);
    if (size - piece.length <= MAX_LINE_BYTES) pieces.push(piece);
  };
  const finishLine = (): Buffer | undefined => {
    const line = Buffer.concat(pieces);
    const reason =
      size > MAX_LINE_BYTES ? `has more than ${MAX_LINE_BYTES} bytes` : jsonExcess(line.toString("latin1"))?.reason;
    if (reason) onRefused({ id: requestId(line.toString("latin1", 0, EDGE_BYTES), end), reason });
    [pieces, size, end] = [[], 0, ""];
    return reason ? undefined : line;
  };
  return new Transform({
    readableObjectMode: true,
    transform(chunk: Buffer, _, done) {
      let start = 0;
      for (let next = chunk.indexOf(0x0a) + 1; next > 0; next = chunk.indexOf(0x0a, start) + 1) {
        add(chunk.subarray(start, next));
        start = next;
        const line = finishLine();
        if (line) this.push(line);
      }
      add(chunk.subarray(start));
      done();
    },
  });
}
