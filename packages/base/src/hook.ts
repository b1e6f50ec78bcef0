// What the printed gate hook says, and so what `doctor` looks for in a profile's config.

/** The wrapping shell's `$0`. */
export const HOOK_WRAPPER_NAME = "hermes-action-gate";

/** When the wrapper blocks. Hermes lets the call through if its own timeout comes first. */
export const HOOK_DEADLINE_SECONDS = 285;
