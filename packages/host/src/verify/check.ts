import { type Check, fail, pass } from "@hermes-action/base";

/** Passes with the words `fine`, unless there are faults. */
export const checkFrom = (id: string, faults: readonly string[], fine: string, otherwise = fail): Check =>
  faults.length > 0 ? otherwise(id, faults.join("\n")) : pass(id, fine);
