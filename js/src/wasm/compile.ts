// Compiles the module on first need, once per thread.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// V8 checks every function before it runs one, and optimises those that have run for a millisecond. A short command
// uses a tenth of them, and ends before optimising pays. With these flags it takes about 60 ms less.
const SHORT_RUN_FLAGS = '--wasm-lazy-validation --wasm-tiering-budget=50000000';
// V8 prints a complaint about a flag that it does not know, so only the versions that were tried get them.
const NEWEST_TRIED_V8 = 13;

let compiled: WebAssembly.Module | undefined;
let shortRun = false;

/** For stepglass's own commands only: V8's flags hold for the whole process. */
export function expectShortRun(): void {
  shortRun = true;
}

export function compiledModule(): WebAssembly.Module {
  if (compiled) return compiled;
  // As late as can be, since Node's own modules load more slowly once a flag has changed.
  if (shortRun && Number.parseInt(process.versions.v8, 10) <= NEWEST_TRIED_V8) {
    (require('node:v8') as typeof import('node:v8')).setFlagsFromString(SHORT_RUN_FLAGS);
  }
  compiled = new WebAssembly.Module(readFileSync(join(__dirname, '../core.wasm')));
  return compiled;
}
