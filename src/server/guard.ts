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

/** On another address than loopback the server cannot know all of its names, and the token keeps strangers out. */
export function ownSiteOnly(listeningOn: string): MiddlewareHandler<Env> {
  const foreign = (header: string, fix: string): FieldError =>
    wrongField(header, { problem: "not this server's", fix }, "forbidden");
  const plain = (host: string): string => host.toLowerCase().replace(LOOPBACK, "localhost");
  return async ({ req }, next) => {
    const [host = "", origin] = [req.header("Host"), req.header("Origin")];
    if (isLoopback(listeningOn) && !LOOPBACK.test(host)) throw foreign("Host", "Call it 127.0.0.1 or localhost.");
    if (origin !== undefined && plain(origin.replace(/^https?:\/\//, "")) !== plain(host))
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
    setCookie(context, cookie, token, { httpOnly: true, sameSite: "Lax" });
    return context.redirect("/", 303);
  };
}
