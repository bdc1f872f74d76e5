// Compiles the module on first need, once per thread.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// V8 prints a complaint about a flag that it does not know, so only the versions that were tried get any.
const NEWEST_TRIED_V8 = 13;
// Two screenshots of one viewport are usually smaller.
const SMALL_JOB_BYTES = 500_000;

let compiled: WebAssembly.Module | undefined;
let flags: string | undefined;

/**
 * V8 checks every function before it runs one, and optimises each that has run for a millisecond. A command uses
 * a tenth of them, and with little to do it ends before optimising pays. This saves such a one about 60 ms.
 * `jobBytes` is the size of all its images, if known. Only for stepglass's own processes: the flags are global.
 */
export function expectShortRun(jobBytes = Number.POSITIVE_INFINITY): void {
  flags = `--wasm-lazy-validation --wasm-tiering-budget=${jobBytes < SMALL_JOB_BYTES ? 500_000_000 : 15_000_000}`;
}

export function compiledModule(): WebAssembly.Module {
  if (compiled) return compiled;
  // As late as can be, since Node's own modules load more slowly once a flag has changed.
  if (flags && Number.parseInt(process.versions.v8, 10) <= NEWEST_TRIED_V8) {
    (require('node:v8') as typeof import('node:v8')).setFlagsFromString(flags);
  }
  compiled = new WebAssembly.Module(readFileSync(join(__dirname, '../core.wasm')));
  return compiled;
}
