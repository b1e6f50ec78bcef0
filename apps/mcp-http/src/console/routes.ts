// All that a browser gets before it is paired: the page's own files, which hold no data, and the pairing itself.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { assertOffered, pairDevice } from "@hermes-action/access";
import { type Env, invalidRequest, own, visibleLine } from "@hermes-action/base";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { compress } from "hono/compress";
import { etag } from "hono/etag";
import * as v from "valibot";
import { HttpRefusal, jsonResponse, readJsonBody } from "../wire/http.js";
import { register, registrationOptions } from "./passkeys.js";
import { isFromConsole, newSecrets } from "./secrets.js";

type Routing = { Bindings: HttpBindings };

const MAX_BODY_BYTES = 64 * 1024;

const TYPES: Readonly<Record<string, string>> = {
  "app.js": "text/javascript; charset=utf-8",
  "app.css": "text/css; charset=utf-8",
  "icon.svg": "image/svg+xml",
};

const PAGE_HEADERS = {
  "Content-Security-Policy": [
    "default-src 'none'",
    ...["script-src", "style-src", "img-src", "connect-src"].map((kind) => `${kind} 'self'`),
    ...["base-uri", "form-action", "frame-ancestors", "trusted-types"].map((kind) => `${kind} 'none'`),
    "require-trusted-types-for 'script'",
  ].join("; "),
  "X-Frame-Options": "DENY",
  "X-Content-Type-Options": "nosniff",
  "Referrer-Policy": "same-origin",
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Cache-Control": "no-cache",
};

const Pairing = v.object({
  code: v.string(),
  name: v.optional(
    v.pipe(
      v.string(),
      v.transform((name) => name.replace(/\s+/g, " ").trim()),
      v.check((name) => name !== "" && name.length <= 40 && visibleLine(name) === name),
    ),
    "browser",
  ),
  passkey: v.optional(v.unknown()),
});

async function offered(env: Env, c: Context<Routing>): Promise<v.InferOutput<typeof Pairing> & { origin: string }> {
  const { origin } = c.env.incoming.headers;
  if (!origin || !isFromConsole(c.env.incoming.headers))
    throw new HttpRefusal(403, "not_allowed", "Only the console's own page can pair.", "Open the link in a browser.");
  const body = v.safeParse(Pairing, await readJsonBody(c.env.incoming, MAX_BODY_BYTES));
  if (!body.success) throw invalidRequest("This is no code and name.", "Give a name of 1 to 40 visible characters.");
  await assertOffered(env, body.output.code);
  return { ...body.output, origin };
}

/** `directory` holds the built console. */
export function consoleRoutes(place: { env: Env; cwd: string }, directory: string): Hono<Routing> {
  const app = new Hono<Routing>();

  app.get("/", (c) => c.redirect("/console/"));

  app.get("/console/*", compress(), etag(), async (c) => {
    const name = c.req.path.slice("/console/".length);
    const type = own(TYPES, name);
    const text = await readFile(join(directory, type ? name : "index.html"), "utf8");
    return c.body(text, 200, { ...PAGE_HEADERS, "Content-Type": type ?? "text/html; charset=utf-8" });
  });

  app.post("/v1/pairing.check", async (c) => {
    const { origin, code } = await offered(place.env, c);
    return jsonResponse(await registrationOptions(origin, code));
  });

  app.post("/v1/pairing.finish", async (c) => {
    const { origin, code, name, passkey: made } = await offered(place.env, c);
    const passkey = made === undefined ? undefined : await register(origin, code, made);
    const { setCookie, key, hash } = newSecrets(origin);
    await pairDevice(place, code, { name, origin, hash, passkey });
    return jsonResponse({ key }, 200, { "Set-Cookie": setCookie });
  });
  return app;
}
