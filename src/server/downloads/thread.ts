// The program of a thread that makes one large download.
import { parentPort, workerData } from "node:worker_threads";
import { failureOf } from "../../miner/pool-messages.ts";
import { makeFile } from "./file.ts";

parentPort?.postMessage(await makeFile(workerData).catch((error) => ({ failure: failureOf(error) })));
