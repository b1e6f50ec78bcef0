import type { Handler, Syntax } from "../arguments/parse.js";

export interface Command extends Syntax {
  summary: string;
  examples: readonly string[];
  /** Lazy, so that a command pays only for the code that it needs. */
  load(): Promise<Handler>;
}

export type Options = Syntax["options"];

export const json: Options = { json: { description: "Print JSON" } };
export const config: Options = {
  config: { value: "<path>", description: "Use this config file in place of the user's and the project's" },
};
export const reporting: Options = { ...config, ...json };
