import { setImmediate } from "node:timers/promises";

/** Lets calls with the same key that overlap share one result, so that a burst starts one process, not a hundred. */
export function sharing<T>(): (key: string, start: () => Promise<T>) => Promise<T> {
  const running = new Map<string, Promise<T>>();
  return (key, start) => {
    const result = running.get(key) ?? start().finally(() => running.delete(key));
    running.set(key, result);
    return result;
  };
}

let lastTurn: Promise<void> = Promise.resolve();

/** Resolves for one caller per turn of the event loop, so that a burst of blocking steps leaves room for I/O. */
export function ownTurn(): Promise<void> {
  lastTurn = lastTurn.then(() => setImmediate());
  return lastTurn;
}
