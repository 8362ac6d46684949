// Any web page that a person has open can send requests to their own machine, under a name that it controls.
import { createHash, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { ArgmineError } from "../errors.ts";
import { type FieldError, wrongField } from "./refusal.ts";
import type { Env } from "./request.ts";

const LOOPBACK = /^(?:localhost|127\.0\.0\.1|\[::1\])(?=(?::\d+)?$)/i;

export function isLoopback(host: string): boolean {
  return ["localhost", "127.0.0.1", "::1"].includes(host.toLowerCase());
}

/**
 * Refuses other sites' pages. A proxy may pass its own name on as `Host` or not, and a page can forge `X-Forwarded-*`.
 * It cannot forge `Sec-Fetch-Site`, which a browser sends only over TLS or to loopback by name. This server has no TLS,
 * so that header shows that a foreign name is a proxy's, and not one that was rebound to this machine.
 * With a token any name will do, since a page under a rebound name has neither the token nor its cookie.
 */
export function ownSiteOnly(hasToken: boolean): MiddlewareHandler<Env> {
  const foreign = (header: string, fix: string): FieldError =>
    wrongField(header, { problem: "not this server's", fix }, "forbidden");
  const plain = (host: string): string => host.toLowerCase().replace(LOOPBACK, "localhost");
  return async ({ req }, next) => {
    const [host = "", origin, site] = [req.header("Host"), req.header("Origin"), req.header("Sec-Fetch-Site")];
    const isOverTls = site !== undefined && (origin?.startsWith("https://") ?? true);
    if (!hasToken && !isOverTls && !LOOPBACK.test(host))
      throw foreign("Host", "Call it 127.0.0.1 or localhost. Behind a proxy, start it with ARGMINE_TOKEN set.");
    // Another site cannot add a header without asking first, and is refused when it asks.
    const names = [host, req.header("X-Forwarded-Host")?.split(",")[0] ?? host].map(plain);
    const isOwn = (page: string): boolean =>
      (isOverTls && site === "same-origin") || names.includes(plain(page.replace(/^https?:\/\//, "")));
    if (origin !== undefined && !isOwn(origin))
      throw foreign("Origin", "Only its own page may call it from a browser.");
    await next();
  };
}

/** A program sends the token as a bearer or as `?token=`. A browser that opens the page so gets it back as a cookie. */
export function tokenHoldersOnly(token: string): MiddlewareHandler<Env> {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const isToken = (given: string | undefined): boolean => timingSafeEqual(digest(given ?? ""), digest(token));
  return async (context, next) => {
    const { req, env } = context;
    // Servers on one machine share their cookies.
    const cookie = `argmine-${env.incoming.socket.localPort}`;
    const bearer = /^Bearer +(.*)$/i.exec(req.header("Authorization") ?? "")?.[1];
    if (![bearer, req.query("token"), getCookie(context, cookie)].some(isToken)) {
      const fix = 'Open the link that "argmine serve" printed, or send "Authorization: Bearer TOKEN".';
      throw new ArgmineError("unauthorized", { problem: "The token is missing or wrong", fix });
    }
    if (req.path !== "/" || req.query("token") === undefined) return next();
    setCookie(context, cookie, token, {
      httpOnly: true,
      sameSite: "Lax",
      secure: req.header("X-Forwarded-Proto") === "https",
    });
    return context.redirect("/", 303);
  };
}
