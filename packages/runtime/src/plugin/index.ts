export { PLUGIN_NAME, PLUGIN_VERSION, pluginDirectory, pluginFiles } from "./files.js";
export * from "./install.js";
export * from "./tools.js";
