export { hookEntryFault, hookFault } from "./check.js";
export { gateHook, HOOK_WRAPPER_NAME, hookYaml } from "./entry.js";
export { SELF_TEST_REASON, SELF_TEST_TOOL, selfTestInput } from "./self-test.js";
