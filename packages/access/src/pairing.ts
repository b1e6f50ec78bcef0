// What a server needs to pair a device, before there is a caller for the table of methods.
import { randomUUID } from "node:crypto";
import { auditPath, type Env, sha256 } from "@hermes-action/base";
import { withStore } from "@hermes-action/core/internal";
import type { DeviceRecord, NewDevice } from "@hermes-action/jobs";

export type { DeviceRecord };

export function assertOffered(env: Env, code: string): Promise<void> {
  return withStore(env, ({ devices }) => devices.assertOffered(sha256(code)));
}

export function pairDevice(
  { env, cwd }: { env: Env; cwd: string },
  code: string,
  device: NewDevice,
): Promise<DeviceRecord> {
  const common = { transport: "console", requestId: randomUUID(), auditPath: auditPath(env, cwd) };
  return withStore(env, ({ devices }) =>
    devices.pair(sha256(code), device, (principal) => ({ origin: { ...common, principal } })),
  );
}

/** `counter` is that of a passkey's signature. A full disk must not shut the owner out, so it never throws. */
export function noteUse(env: Env, device: DeviceRecord, counter?: number): Promise<void> {
  return withStore(env, ({ devices }) =>
    counter === undefined ? devices.noteSeen(device) : devices.noteSigned(device, counter),
  ).catch(() => {});
}
