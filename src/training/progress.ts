import type { DownloadProgress } from "../store/hub.ts";

/** F1 by the score's name. */
export type DevScores = Record<string, number>;

interface Position {
  epoch: number;
  epochs: number;
  step: number;
  steps: number;
}

export type Progress =
  | ({ kind: "download" } & DownloadProgress)
  | { kind: "start"; documents: number; devDocuments: number; parameters: number; step: number; steps: number }
  | ({ kind: "step"; loss: number; secondsLeft: number } & Position)
  | ({ kind: "epoch"; loss: number; dev: DevScores; best: boolean } & Position)
  | { kind: "done"; epoch: number; precision: string; dev: DevScores };
