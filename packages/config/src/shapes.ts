import * as v from "valibot";
import * as is from "./values.js";

/** An optional key, with the description that editors show. */
export function key<T extends v.GenericSchema>(schema: T, description: string): v.OptionalSchema<T, undefined> {
  // A description changes neither input nor output, so the simpler type stays true.
  return v.optional(v.pipe(schema, v.description(description)) as unknown as T);
}

export function section<T extends v.ObjectEntries>(entries: T): v.StrictObjectSchema<T, string> {
  return v.strictObject(entries, "must be a map of keys and values");
}

export function someOf<T extends v.GenericSchema>(item: T): v.GenericSchema<v.InferInput<T>[], v.InferOutput<T>[]> {
  return v.pipe(is.list(item), v.nonEmpty("must not be empty"));
}
