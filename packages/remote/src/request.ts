// A request as it travels: its files are read here, since a caller may name no path on the host.
import { type Env, stateDirectory } from "@hermes-action/base";
import { type Config, secretsPath } from "@hermes-action/config";
import type { Request } from "@hermes-action/engine/request";
import { describeWorkspace, readContext } from "@hermes-action/envelope";

export interface Here {
  cwd: string;
  env: Env;
  config: Config;
}

/** A host takes 255 characters of a document's name, and the end of a path says most. */
const shortened = (path: string): string => (path.length > 255 ? `…${path.slice(-254).replace(/^\p{Cs}/u, "")}` : path);

export async function toRemoteRequest(
  { cwd, env, config }: Here,
  { contextFiles = [], contextEncoding, attachFiles = [], ...request }: Request,
): Promise<{ request: Request; warnings: string[] }> {
  const secretPaths = [secretsPath(config, env), stateDirectory(env)];
  const { documents, warnings } = await readContext(contextFiles, {
    ...{ cwd, env, encoding: contextEncoding ?? config.context.encoding },
    maxBytes: config.runtime.max_context_bytes,
    secretPaths,
  });
  if (attachFiles.length > 0) {
    const { readAttachments } = await import("@hermes-action/envelope/attachments");
    const attached = readAttachments(attachFiles, request.attachData ?? [], { cwd, env, secretPaths });
    request.attachData = attached.files.map(({ name, content }) => ({ name, base64: content.toString("base64") }));
    warnings.push(...attached.warnings);
  }
  const isWanted = config.context.workspace && request.workspace !== false;
  const workspaceText = isWanted ? (await describeWorkspace(cwd, env))?.text : undefined;
  const files = documents.map(({ name, text }) => ({ name: shortened(name), text }));
  return { request: { ...request, contextText: [...files, ...(request.contextText ?? [])], workspaceText }, warnings };
}
