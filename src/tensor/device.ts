import { AsyncLocalStorage } from "node:async_hooks";

export const DEVICES = ["cpu", "gpu"] as const;
export type Device = (typeof DEVICES)[number];

const current = new AsyncLocalStorage<Device>();

/** The programs that `compile` makes run on the device. All others run on the processor. */
export function onDevice<T>(device: Device, compile: () => Promise<T>): Promise<T> {
  return current.run(device, compile);
}

export function isOnGpu(): boolean {
  return current.getStore() === "gpu";
}
