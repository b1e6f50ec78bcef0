import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox, until } from "@hermes-action/fixtures/vitest";
import { manifest } from "./host.js";

export function vaultHost(config = "", settle = 0) {
  const box = sandbox();
  const [vault, outbox] = [join(box.home, "My Vault"), join(box.home, "My Vault/Hermes/Outbox")];
  const configure = (yaml) => box.userConfig(`vault: {path: ~/My Vault}\n${yaml}`);
  configure(config);
  manifest(box, `inbox: {settle: ${settle}}\nalerts: {interval: 0.1, min_free_gb: 0}`);
  const drop = (name, content) => box.write(join(vault, "Hermes/Inbox", name), content);
  const replies = () =>
    existsSync(outbox)
      ? readdirSync(outbox)
          .filter((name) => name.endsWith(".md"))
          .sort()
      : [];
  const read = (name) => (replies().includes(`${name}.md`) ? readFileSync(join(outbox, `${name}.md`), "utf8") : "");
  const reply = (name, status) => until(() => read(name).includes(`\nstatus: ${status}\n`) && read(name));
  return { box, vault, outbox, configure, drop, replies, read, reply };
}

export const note = (frontMatter, body) => `---\n${frontMatter}\n---\n${body}\n`;
export const approvalIn = (reply) => /approvals approve (\w+)/.exec(reply)[1];
