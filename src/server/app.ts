import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { createDocument } from "../document/document.ts";
import { ArgmineError, type Warn } from "../errors.ts";
import { Notices } from "../io/notices.ts";
import { VERSION } from "../version.ts";
import { servedPage } from "../viewer/served-page.ts";
import * as api from "./api.ts";
import { documentRoutes } from "./document-routes.ts";
import { Downloads } from "./downloads/downloads.ts";
import { ownSiteOnly, tokenHoldersOnly } from "./guard.ts";
import type { Imports } from "./imports/imports.ts";
import { firstLines } from "./imports/upload.ts";
import type { OfferedModels } from "./models.ts";
import { OAMF_ABOUT, oamf } from "./oamf.ts";
import { openApi } from "./openapi.ts";
import { refuse } from "./refusal.ts";
import { type Env, formOf, jsonOf, queryOf } from "./request.ts";
import { methodsOf } from "./routes.ts";
import { warningsHeader } from "./warnings-header.ts";
import type { Workspace } from "./workspace/workspace.ts";

export interface Parts {
  token?: string;
  models: OfferedModels;
  workspace: Workspace;
  imports: Imports;
  warn: Warn;
}

export function createApp({ token, models, workspace, imports, warn }: Parts): Hono<Env> {
  const downloads = new Downloads(workspace, imports);
  const app = new Hono<Env>();

  // Under the default policy, no-referrer, a form of our own page would be sent with the origin "null".
  app.use(secureHeaders({ referrerPolicy: "same-origin", xFrameOptions: "DENY", strictTransportSecurity: false }));
  app.use(async (c, next) => {
    await next();
    // Deleting the workspace must leave no text in a browser's cache.
    c.res.headers.set("Cache-Control", "no-store");
  });
  app.use(ownSiteOnly(token !== undefined));
  if (token !== undefined) app.use(tokenHoldersOnly(token));

  app.get("/", (c) => c.html(servedPage()));
  app.get("/api/health", (c) => c.json({ status: "ok", version: VERSION }));
  app.get("/api/openapi.json", (c) => c.json(openApi(VERSION)));
  app.get("/api/models", (c) => c.json(models.list()));
  app.get("/api/formats", (c) => c.json(downloads.formats()));

  app.post("/api/mine", async (c) => {
    const { text, model } = await jsonOf(c, api.MineRequest);
    return c.json(await models.minerNamed(model)(createDocument("text", text), { signal: c.req.raw.signal }));
  });
  app.post("/api/mine/files", async (c) => c.json(await imports.mineWithoutSaving(c.env.incoming, c.req.raw.signal)));

  app.post("/api/imports", async (c) => c.json(await imports.start(c.env.incoming), 202));
  app.get("/api/imports", async (c) => c.json({ imports: await imports.list() }));
  app.get("/api/imports/:id", async (c) => c.json(await imports.get(c.req.param("id"))));
  app.post("/api/imports/:id/resume", async (c) => c.json(await imports.resume(c.req.param("id")), 202));
  app.delete("/api/imports/:id", async (c) => c.json(await imports.cancel(c.req.param("id"))));

  app.route("/api/documents", documentRoutes(workspace, models, imports));

  app.get("/api/download", (c) => {
    const { format, id, corrected } = queryOf(c, api.DownloadQuery);
    const ids = id === undefined ? undefined : [id];
    return downloads.respond({ format, ids, corrected: corrected === "true" }, c.req.raw.signal);
  });
  app.post("/api/download", async (c) => downloads.respond(await jsonOf(c, api.DownloadRequest), c.req.raw.signal));

  app.get("/api/workspace", async (c) => {
    const listing = await workspace.list();
    const { counts, failures } = await workspace.accountOf(listing);
    const cards = listing.rows.map(({ card }) => card);
    return c.json({
      path: workspace.folder,
      documents: cards.length,
      corrected: cards.filter(({ summary }) => summary.corrected).length,
      damaged: listing.damaged,
      counts,
      failures: firstLines(failures),
      choices: listing.cards.flatMap(({ choice }) => choice ?? []),
    } satisfies api.WorkspaceInfo);
  });
  app.delete("/api/workspace/failures", async (c) => {
    await workspace.forgetFailures();
    return c.body(null, 204);
  });
  app.delete("/api/workspace", async (c) => {
    await imports.clear();
    await workspace.erase();
    return c.body(null, 204);
  });

  app.get("/oamf", (c) => c.text(OAMF_ABOUT));
  app.post("/oamf", async (c) => {
    const { model } = queryOf(c, api.OamfQuery);
    const { file } = await formOf(c, api.OamfForm);
    const notices = new Notices();
    const map = await oamf(new Uint8Array(await file.arrayBuffer()), models.minerNamed(model), notices);
    const warnings: string[] = [];
    notices.flush((line) => warnings.push(line));
    return c.json(map, 200, warningsHeader(warnings));
  });

  app.notFound((c) => {
    const methods = methodsOf(c.req.path).join(", ");
    if (methods) c.header("Allow", methods);
    const error = methods
      ? new ArgmineError("wrong-method", { problem: `This route takes no ${c.req.method}`, fix: `Use ${methods}.` })
      : new ArgmineError("not-found", { problem: "There is no such route", fix: "/api/openapi.json lists them." });
    return refuse(error, c, warn);
  });
  app.onError((error, c) => refuse(error, c, warn));
  return app;
}
