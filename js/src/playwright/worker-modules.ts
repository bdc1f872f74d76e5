// The Playwright that runs this worker. Our own `require` might find another copy, or under pnpm none.
import { createRequire } from 'node:module';
import { dirname, sep } from 'node:path';

export const requirePlaywright = (name: string): unknown => createRequire(process.argv[1] as string)(name);

/** Playwright's version if this process is one of its workers, and not the runner or a child of a test. */
export function workerVersion(): string | undefined {
  const script = process.argv[1];
  if (!script || !process.send || process.env.TEST_WORKER_INDEX === undefined) return undefined;
  const require = createRequire(script);
  for (const name of ['playwright', '@playwright/test']) {
    try {
      const manifest = require.resolve(`${name}/package.json`);
      if (script.startsWith(dirname(manifest) + sep)) return require(manifest).version;
    } catch {
      // The script is not in that package.
    }
  }
  return undefined;
}

/** Wraps a method that Playwright calls, and throws if it has none of that name. */
export function wrapMethod<Owner, Args extends unknown[], Result>(
  owner: object,
  name: string,
  wrapper: (original: (...args: Args) => Result, self: Owner, args: Args, wrapped: () => unknown) => Result,
): void {
  const methods = owner as Record<string, (...args: Args) => Result>;
  const original = methods[name];
  if (typeof original !== 'function') throw new Error(`Playwright no longer has ${name}`);
  methods[name] = function wrapped(this: Owner, ...args: Args): Result {
    return wrapper((...given) => unnoticed(() => original.apply(this, given)), this, args, wrapped as () => unknown);
  };
}

const OUR_FOLDER = dirname(__dirname) + sep;

/** Runs Playwright's code so that what it throws has the stack that it would have without us. */
export function unnoticed<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Error && error.stack) {
      const isOurs = (line: string): boolean => /^\s+at /.test(line) && line.includes(OUR_FOLDER);
      error.stack = error.stack
        .split('\n')
        .filter((line) => !isOurs(line))
        .join('\n');
    }
    throw error;
  }
}
