// What we add to the request of a pipeline's step. It is one paragraph under a heading, so that a title can leave it out.
const HEADING = "Rules that hermes-action adds:";
const PARAGRAPH = new RegExp(`\\n\\n${HEADING}(\\n- .*)+`);

export function withStepRules(prompt: string, rules: readonly string[]): string {
  if (rules.length === 0) return prompt;
  return [`${prompt}\n\n${HEADING}`, ...rules].join("\n- ");
}

/** Any request can have that heading, so the gap is marked. */
export const withoutStepRules = (request: string): string => request.replace(PARAGRAPH, " …");
