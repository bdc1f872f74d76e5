// What keeps a test's result from depending on the speed of the machine, or on which process is quicker.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** For whatever must not time out. Only a test that is failing anyway waits this long. */
export const PATIENCE_MS = 120_000;

/** A project's files for `require('./handshake.js').waitForReporters(test)`. */
export const handshakeFiles = { 'handshake.js': readFileSync(new URL('handshake.cjs', import.meta.url)) };

/** Preloaded, it makes every time-out of `PATIENCE_MS` in a process run out at SIGUSR2. */
export const expiryFiles = {
  'expiry.js': `const { setTimeout } = globalThis;
    const waiting = [];
    globalThis.setTimeout = (expire, ms, ...rest) => {
      if (ms === ${PATIENCE_MS} && new Error().stack.includes('/stepglass/dist/')) waiting.push(expire);
      return setTimeout(expire, ms, ...rest);
    };
    process.on('SIGUSR2', () => waiting.splice(0).forEach((expire) => expire()));`,
};

/** Settles once a started program has printed `text`. */
export function printed({ child }, text) {
  let output = '';
  return new Promise((resolve) =>
    child.stdout.on('data', (chunk) => {
      output += chunk;
      if (output.includes(text)) resolve();
    }),
  );
}

/** For a spec: a page of which no two captures are alike, however they are timed. */
export const RESTLESS = JSON.stringify(readFileSync(new URL('restless.html', import.meta.url), 'utf8'));

/** Gives `run` ever longer time-outs for a restless page's screenshot, until Playwright has had two captures of it. */
export async function withTwoCaptures(run) {
  for (let timeout = 3000; timeout < PATIENCE_MS; timeout *= 3) {
    const result = await run(String(timeout));
    if (result.stdout.includes('waiting 250ms')) return result;
  }
  assert.fail('Playwright never took two captures');
}
