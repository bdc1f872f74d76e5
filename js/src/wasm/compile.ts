// Compiles the module on first need, once per thread.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const V8 = Number.parseInt(process.versions.v8, 10);
// V8 prints a complaint about a flag that it does not know, so only the versions that were tried get any.
const NEWEST_TRIED_V8 = 13;
const NODE_20 = { v8: 11, tieringBudget: 1_800_000 };
// A function is optimised once it has run this many bytes of its code. That is about when optimising has paid for itself.
const TIERING_BUDGET = 50_000_000;
const SMALL_JOB = { bytes: 500_000, tieringBudget: 500_000_000 };

let compiled: WebAssembly.Module | undefined;
let commandFlags: string | undefined;

/**
 * V8 checks every function before it runs one, and a command uses a tenth of them. With two screenshots of one viewport
 * it also ends before any optimising pays. `jobBytes` is the size of all its images, if known.
 * Only for stepglass's own processes: the flags are global.
 */
export function expectShortRun(jobBytes = Number.POSITIVE_INFINITY): void {
  const budget = jobBytes < SMALL_JOB.bytes ? SMALL_JOB.tieringBudget : TIERING_BUDGET;
  commandFlags = `--wasm-lazy-validation --wasm-tiering-budget=${budget}`;
}

function setFlags(flags: string): void {
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString(flags);
}

function compile(): WebAssembly.Module {
  const bytes = readFileSync(join(__dirname, '../core.wasm'));
  // As late as can be, since Node's own modules load more slowly once a flag has changed.
  if (commandFlags && V8 <= NEWEST_TRIED_V8) setFlags(commandFlags);
  if (commandFlags || V8 !== NODE_20.v8) return new WebAssembly.Module(bytes);
  // Node 20 optimises so eagerly that it spends three times what the core then takes in a green run.
  // A module keeps the budget that it was compiled with, so the process can have its own back.
  setFlags(`--wasm-tiering-budget=${TIERING_BUDGET}`);
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlags(`--wasm-tiering-budget=${NODE_20.tieringBudget}`);
  }
}

export function compiledModule(): WebAssembly.Module {
  compiled ??= compile();
  return compiled;
}
