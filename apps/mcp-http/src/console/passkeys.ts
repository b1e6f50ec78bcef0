// A device that has a passkey signs each yes with it.
import { randomBytes } from "node:crypto";
import type { DeviceRecord } from "@hermes-action/access";
import { canonicalJson, isRecord, parseJson, sha256 } from "@hermes-action/base";
import type {
  AuthenticationResponseJSON,
  PublicKeyCredentialCreationOptionsJSON,
  PublicKeyCredentialRequestOptionsJSON,
  RegistrationResponseJSON,
} from "@simplewebauthn/server";
import { HttpRefusal } from "../wire/http.js";

type Passkey = NonNullable<DeviceRecord["passkey"]>;

const CHALLENGE_MS = 5 * 60_000;
const MOST_CHALLENGES = 32;

const webauthn = () => import("@simplewebauthn/server");
const siteOf = (origin: string): string => new URL(origin).hostname;
const bytesOf = (hex: string): Uint8Array<ArrayBuffer> => new Uint8Array(Buffer.from(hex, "hex"));
const encoded = (hex: string): string => Buffer.from(hex, "hex").toString("base64url");
// A code is random, and is used once.
const registrationChallenge = (code: string): string => sha256(`passkey ${code}`);

const notConfirmed = (message: string): HttpRefusal =>
  new HttpRefusal(403, "confirmation_required", message, "Try again, and confirm with this device's passkey.");

export async function registrationOptions(
  origin: string,
  code: string,
): Promise<PublicKeyCredentialCreationOptionsJSON> {
  return (await webauthn()).generateRegistrationOptions({
    ...{ rpName: "hermes-action", rpID: siteOf(origin), userName: "hermes-action", userDisplayName: "hermes-action" },
    challenge: bytesOf(registrationChallenge(code)),
    authenticatorSelection: { residentKey: "preferred", userVerification: "required" },
  });
}

export async function register(origin: string, code: string, response: unknown): Promise<Passkey> {
  const { registrationInfo } = await (await webauthn())
    .verifyRegistrationResponse({
      response: response as RegistrationResponseJSON,
      expectedChallenge: encoded(registrationChallenge(code)),
      ...{ expectedOrigin: origin, expectedRPID: siteOf(origin), requireUserVerification: true },
    })
    .catch(() => ({ registrationInfo: undefined }));
  if (!registrationInfo) throw notConfirmed("The passkey could not be checked, so nothing was paired.");
  const { id, publicKey, counter } = registrationInfo.credential;
  return { id, publicKey: Buffer.from(publicKey).toString("base64url"), counter };
}

/** Each challenge stands for one call, with all of its input, and is good once. */
export class Challenges {
  readonly #open = new Map<string, { nonce: string; endsAt: number }[]>();

  async issue(device: DeviceRecord, passkey: Passkey, call: unknown): Promise<PublicKeyCredentialRequestOptionsJSON> {
    const nonce = randomBytes(32).toString("hex");
    const earlier = this.#open.get(device.id) ?? [];
    this.#open.set(device.id, [...earlier, { nonce, endsAt: Date.now() + CHALLENGE_MS }].slice(-MOST_CHALLENGES));
    return (await webauthn()).generateAuthenticationOptions({
      ...{ rpID: siteOf(device.origin), allowCredentials: [{ id: passkey.id }], userVerification: "required" },
      challenge: bytesOf(sha256(nonce + canonicalJson(call))),
    });
  }

  /** Throws unless `signed` is the passkey's signature of this very call. Returns the passkey's counter. */
  async check(device: DeviceRecord, passkey: Passkey, call: unknown, signed: string | undefined): Promise<number> {
    const response = parseJson(signed ?? "");
    if (!isRecord(response)) throw notConfirmed("This device has a passkey, and every yes needs it.");
    const subject = canonicalJson(call);
    const useUp = (challenge: string): boolean => {
      const open = this.#open.get(device.id) ?? [];
      const at = open.findIndex(({ nonce }) => encoded(sha256(nonce + subject)) === challenge);
      return at >= 0 && open.splice(at, 1).every(({ endsAt }) => Date.now() < endsAt);
    };
    const result = await (await webauthn())
      .verifyAuthenticationResponse({
        response: response as unknown as AuthenticationResponseJSON,
        ...{ expectedChallenge: useUp, expectedOrigin: device.origin, expectedRPID: siteOf(device.origin) },
        credential: { ...passkey, publicKey: new Uint8Array(Buffer.from(passkey.publicKey, "base64url")) },
        requireUserVerification: true,
      })
      .catch(() => undefined);
    if (!result?.verified) throw notConfirmed("The passkey did not confirm exactly this.");
    return result.authenticationInfo.newCounter;
  }
}
