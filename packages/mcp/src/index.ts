export { McpConnection, type ServerOptions } from "./binding.js";
