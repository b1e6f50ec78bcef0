import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { clipToBytes, parseJson, unlessFaulty } from "@hermes-action/base";
import * as v from "valibot";
import type { Actor } from "../records/origin.js";

const NAME = /^cancel\.([\da-f-]{36})\.([\w-]+)$/;
// The whole name must fit into 255 bytes.
const MAX_PRINCIPAL_BYTES = 64;
const Who = v.tuple([v.string(), v.string()]);

export interface LeftCancel {
  /** Of a job, a pipeline's run or an approval. */
  id: string;
  actor: Actor;
  remove(): void;
}

/** Cancels that the store could not take. Each is an empty file, for which a full disk still has room. */
export class Cancels {
  readonly #directory: string;

  constructor(stateDirectory: string) {
    this.#directory = stateDirectory;
  }

  /** False if not even that can be written. */
  leave(ids: readonly string[], { principal, transport }: Actor): boolean {
    const who = JSON.stringify([clipToBytes(principal, MAX_PRINCIPAL_BYTES), transport]);
    try {
      for (const id of ids)
        writeFileSync(join(this.#directory, `cancel.${id}.${Buffer.from(who).toString("base64url")}`), "", {
          mode: 0o600,
        });
      return true;
    } catch {
      return false;
    }
  }

  left(): LeftCancel[] {
    const names = unlessFaulty(() => readdirSync(this.#directory)) ?? [];
    return names.flatMap((name) => {
      const [, id, encoded = ""] = NAME.exec(name) ?? [];
      const who = id && parseJson(Buffer.from(encoded, "base64url").toString());
      if (!id || !v.is(Who, who)) return [];
      const remove = (): void => rmSync(join(this.#directory, name), { force: true });
      return { id, actor: { principal: who[0], transport: who[1] }, remove };
    });
  }
}
