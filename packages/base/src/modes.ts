/** From the weakest to the strongest. */
export const MODES = ["plan", "draft", "request-approval", "execute"] as const;
export type Mode = (typeof MODES)[number];

export const RISKS = [
  "publish_external",
  "send_message",
  "send_email",
  "delete",
  "payment",
  "git_push",
  "credential_change",
] as const;
export type Risk = (typeof RISKS)[number];

/** How sure we are that Hermes lacks the tools that act. */
export const ENFORCEMENTS = ["tools-withheld", "best-effort", "prompt-only", "none"] as const;

export const CHANNELS = ["form", "local", "telegram", "console", "remote"] as const;
export type Channel = (typeof CHANNELS)[number];

export const DELIVERY_TARGETS = ["telegram", "slack", "vault"] as const;

export const GATE_ACTIONS = ["allow", "approve", "approve-each", "job-only", "deny"] as const;
export type GateAction = (typeof GATE_ACTIONS)[number];
