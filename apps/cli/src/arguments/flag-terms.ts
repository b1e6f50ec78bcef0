import { InvalidInput } from "@hermes-action/base";
import { FLAG_OF_FIELD } from "./drop-in.js";

/** Core names a bad value by its field; someone at a terminal typed a flag. */
export function inFlagTerms(error: unknown): never {
  if (!(error instanceof InvalidInput)) throw error;
  throw new InvalidInput(error.problems, (path) => {
    const [field = ""] = path.split("[");
    if (["prompt", "note", "id", "name", "input"].includes(field)) return `"${path}"`;
    return `--${FLAG_OF_FIELD[field] ?? field.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  });
}
