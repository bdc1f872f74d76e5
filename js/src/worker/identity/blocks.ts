// The browser holds a request until this process has stamped it, which it cannot do during `execSync` and the like.
import { clearInterval, setInterval } from 'node:timers';

const TICK_MS = 100;
const LONG_BLOCK_MS = 500;

let lastTick = Number.POSITIVE_INFINITY;
let lastBlock = { ms: 0, end: 0 };
let longestHoldMs = 0;

function tick(): void {
  const now = performance.now();
  if (now - lastTick > LONG_BLOCK_MS) lastBlock = { ms: now - lastTick, end: now };
  lastTick = now;
}

/** A request that reaches us just as a block ends has been waiting for it. */
export function noteHeldRequest(): void {
  tick();
  if (lastTick - lastBlock.end < TICK_MS) longestHoldMs = Math.max(longestHoldMs, lastBlock.ms);
}

/** Gives the function that stops watching, and returns a line for a failed test if a block held a request. */
export function watchForBlocks(): () => string | undefined {
  lastTick = performance.now();
  lastBlock = { ms: 0, end: 0 };
  longestHoldMs = 0;
  const ticker = setInterval(tick, TICK_MS).unref();
  return () => {
    clearInterval(ticker);
    if (longestHoldMs === 0) return undefined;
    return (
      `stepglass/test: this test blocked its process for ${(longestHoldMs / 1000).toFixed(1)} s, as execSync does, ` +
      "and the page's requests waited meanwhile for their test identity. If that failed it, await the work instead."
    );
  };
}
