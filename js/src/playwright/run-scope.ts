// Whether a run had every test, which `prune` rests on. The only file that reads Playwright's private mark for `.only`.
import type { FullConfig, Suite, TestCase } from '@playwright/test/reporter';

/** The flags that leave no test and no snapshot out. Any other may, so one that is new to us counts as a filter. */
const HARMLESS_SWITCHES = new Set([
  '--fail-on-flaky-tests',
  '--forbid-only',
  '--fully-parallel',
  '--headed',
  '--pass-with-no-tests',
  '--quiet',
  '-x',
]);
const HARMLESS_WITH_VALUE = new Set([
  ...['--add-reporter', '-c', '--config', '--global-timeout', '-j', '--workers', '--max-failures', '--output'],
  ...['--repeat-each', '--reporter', '--retries', '--shard', '--shuffle', '--timeout', '--trace', '--tsconfig'],
  ...['-u', '--update-snapshots', '--update-source-method'],
]);

function filterIn([command, ...args]: string[]): string | undefined {
  if (command !== 'test') return 'it was not started by `playwright test`';
  for (let i = 0; i < args.length; i++) {
    const arg = args[i] as string;
    const flag = arg.startsWith('--') ? (arg.split('=', 1)[0] as string) : arg.slice(0, 2);
    if (!arg.startsWith('-')) return 'it was given files to run';
    if (!HARMLESS_SWITCHES.has(arg) && !HARMLESS_WITH_VALUE.has(flag)) return `it was run with ${flag}`;
    const next = args[i + 1] ?? '-';
    // Before Playwright 1.50, --update-snapshots took no value, and a word after it was a file.
    const updates = flag === '-u' || flag === '--update-snapshots';
    const isValue = updates ? /^(all|changed|missing|none|default)$/.test(next) : !next.startsWith('-');
    if (arg === flag && HARMLESS_WITH_VALUE.has(flag) && isValue) i++;
  }
  return undefined;
}

function isFocused(test: TestCase): boolean | undefined {
  let focused = Reflect.get(test, '_only');
  for (let suite: Suite | undefined = test.parent; suite && focused === false; suite = suite.parent) {
    focused = Reflect.get(suite, '_only') ?? false;
  }
  return focused;
}

/** Says why the run may not have had every test, or gives nothing. */
export function whyPartial(config: FullConfig, suite: Suite, merging: boolean): string | undefined {
  if (merging) return 'a merge of blob reports does not say how its shards were filtered; use their results folders';
  const greps = [config, ...config.projects].some(({ grep, grepInvert }) => String(grep) !== '/.*/' || grepInvert);
  const focus = config.forbidOnly ? [] : suite.allTests().map(isFocused);
  if (focus.includes(true)) return 'a test is marked .only';
  if (focus.includes(undefined)) return 'this Playwright does not show .only; run with --forbid-only';
  return filterIn(process.argv.slice(2)) ?? (greps ? 'the config has a grep or grepInvert' : undefined);
}
