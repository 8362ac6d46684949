import { expect, test } from "vitest";
import { scratch } from "../../test/scratch.ts";
import { serving, started } from "../../test/serving.ts";

test("a foreign Host or Origin gets 403, and the server's own names pass", async () => {
  const { call, url } = await serving();
  const { port } = new URL(url);
  const refused = [
    { Host: "rebound.example" },
    { Host: `localhost.example:${port}` },
    { Host: `127.0.0.1.example:${port}` },
    { Host: `rebound.example:${port}`, Origin: `http://rebound.example:${port}` },
    { Origin: "https://site.example" },
    { Origin: `http://127.0.0.1:${port}.example` },
    { Origin: `http://127.0.0.1:${Number(port) + 1}` },
    { Origin: "null" },
    { Host: "rebound.example", "X-Forwarded-Proto": "https", "X-Forwarded-Host": "localhost" },
    { Host: "rebound.example", Origin: "http://rebound.example", "Sec-Fetch-Site": "same-origin" },
    { Origin: "https://site.example", "Sec-Fetch-Site": "cross-site" },
    { Origin: "https://other.lab.example", Host: "argmine.lab.example", "Sec-Fetch-Site": "same-site" },
  ];
  for (const headers of refused) {
    for (const route of ["GET /", "GET /api/documents", "POST /api/mine", "DELETE /api/workspace"]) {
      const { status, json } = await call(route, undefined, headers);
      expect([status, json.error.field]).toEqual([403, Object.keys(headers)[0]]);
    }
  }
  const passed = [{}, { Host: `LOCALHOST:${port}` }, { Origin: url }, { Origin: `http://localhost:${port}` }];
  for (const headers of passed) {
    const { status, headers: answer } = await call("GET /api/health", undefined, headers);
    expect(status).toBe(200);
    expect(answer).toMatchObject({ "cache-control": "no-store", "x-frame-options": "DENY" });
    expect(answer).not.toHaveProperty("access-control-allow-origin");
  }
});

test("behind a TLS proxy a browser is answered, whether Host is passed on or not, and with a token so is a program", async () => {
  const page = { Origin: "https://lab.example:8443", "Sec-Fetch-Site": "same-origin" };
  const browser = [page, { ...page, Host: "lab.example" }, { Host: "lab.example:8443", "Sec-Fetch-Site": "none" }];
  const program = [{ Host: "lab.example" }, { Origin: "https://lab.example", "X-Forwarded-Host": "lab.example" }];
  const [open, guarded] = [await serving(), await serving({ token: "word" })];
  for (const headers of browser) expect((await open.call("GET /api/documents", undefined, headers)).status).toBe(200);
  for (const headers of [...browser, ...program]) {
    expect((await guarded.call("GET /api/documents?token=word", undefined, headers)).status).toBe(200);
    expect((await guarded.call("GET /api/documents", undefined, headers)).status).toBe(401);
  }
  const link = await fetch(`${guarded.url}/?token=word`, {
    redirect: "manual",
    headers: { "X-Forwarded-Proto": "https" },
  });
  expect(link.headers.get("Set-Cookie")).toContain("Secure");
});

test("with a token, a request needs it as a bearer, in the query, or as the cookie that the link sets", async () => {
  const { call, url } = await serving({ token: "s3;cret" });
  for (const headers of [{}, { Authorization: "Bearer s3" }, { Authorization: "s3;cret" }]) {
    expect(await call("GET /api/documents", undefined, headers)).toMatchObject({
      status: 401,
      headers: { "www-authenticate": "Bearer" },
    });
  }
  expect((await call("GET /api/documents", undefined, { Authorization: "Bearer s3;cret" })).status).toBe(200);
  expect((await call("GET /api/documents?token=s3%3Bcret")).status).toBe(200);

  const { status, headers } = await fetch(`${url}/?token=s3%3Bcret`, { redirect: "manual" });
  const [Cookie, ...attributes] = headers.get("Set-Cookie").split("; ");
  expect([status, headers.get("Location"), attributes]).toEqual([303, "/", ["Path=/", "HttpOnly", "SameSite=Lax"]]);
  expect((await call("GET /api/documents", undefined, { Cookie })).status).toBe(200);
  expect((await call("DELETE /api/workspace", undefined, { Cookie, Origin: "https://site.example" })).status).toBe(403);
});

test("it does not start on another address without a token, with an empty token, or on a port in use", async () => {
  const usage = (words: string) => ({ code: "usage", message: expect.stringContaining(words) });
  await expect(started(scratch(), { host: "0.0.0.0" })).rejects.toMatchObject(usage("needs a token"));
  await expect(started(scratch(), { token: "" })).rejects.toMatchObject(usage("the token is empty"));
  const port = Number(new URL((await serving()).url).port);
  await expect(started(scratch(), { port })).rejects.toMatchObject(usage(`port ${port} is in use`));
});
