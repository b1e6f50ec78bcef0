import { values as is } from "@hermes-action/config";
import * as v from "valibot";

// Capitals only, so that a token pasted in place of its name is refused, and never shown in a plan.
export const secretName = is.matching(
  /^(?![A-F\d]{32,}$)[A-Z_][A-Z\d_]*$/,
  "must be the name of a secret, in capitals, not its value",
);
export const port = is.count(1, 65_535);

export const word = v.pipe(v.union([is.text, v.number()], "must be one word"), v.transform(String));
