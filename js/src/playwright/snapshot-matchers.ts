// Where `toHaveScreenshot` and `toMatchSnapshot` begin and end. Both begin by asking `testInfo` for two paths.
import type { TestInfo } from '@playwright/test';
import type { Location } from '@playwright/test/reporter';
import { wrapMethod } from './worker-modules.js';

export interface MatcherStart {
  baseline: string;
  /** The name that attachments are made from. */
  name: string;
  location: Location | undefined;
}

export interface MatcherEnd {
  failed: boolean;
  /** False also where Playwright does not tell: in older versions, under a custom message. */
  negated: boolean;
}

interface MatcherListener {
  /** Runs in the matcher's own asynchronous context. Gives the function to call once its attachments are made. */
  matcherBegan(testInfo: TestInfo, start: MatcherStart): (end: MatcherEnd) => void;
  /** A test, or someone else's matcher, asked where a baseline lies. */
  pathAsked(testInfo: TestInfo, baseline: string): void;
  onFault(error: unknown): void;
}

interface Step {
  stepId: string;
  title: string;
  category: string;
  steps: Step[];
  endWallTime?: number;
  location?: Location;
  stack?: Location[];
  complete(result: { error?: unknown; pass?: boolean }): void;
}

interface Internals extends TestInfo {
  _steps: Step[];
  _projectInternal?: { ignoreSnapshots?: boolean };
  _parentStep?(): Step | undefined;
}

// What the matchers ask, from the newest version to the oldest.
const RESOLVERS = ['_resolveSnapshotPaths', '_resolveSnapshotPath', 'snapshotPath'];
const NEGATED_TITLE = /\bnot[ .](toHaveScreenshot|toMatchSnapshot)/;

/** The option came to the public `project` only in later versions. */
export const ignoresSnapshots = (testInfo: TestInfo): boolean =>
  testInfo.project.ignoreSnapshots ?? (testInfo as Internals)._projectInternal?.ignoreSnapshots ?? false;

function calledByMatcher(callee: () => unknown): boolean {
  const { prepareStackTrace, stackTraceLimit } = Error;
  const trace: { stack?: NodeJS.CallSite[] } = {};
  Object.assign(Error, { prepareStackTrace: (_: Error, sites: NodeJS.CallSite[]) => sites, stackTraceLimit: 1 });
  Error.captureStackTrace(trace, callee);
  const caller = trace.stack?.[0]?.getFunctionName();
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return caller?.endsWith('SnapshotHelper') ?? false;
}

function runningExpect(testInfo: Internals): Step {
  const current = testInfo._parentStep?.();
  if (current?.category === 'expect') return current;
  const open = (steps: Step[]): Step[] =>
    steps.flatMap((step) => (step.endWallTime ? [] : [step, ...open(step.steps)]));
  const serial = ({ stepId }: Step): number => Number(stepId.split('@')[1]);
  const expects = open(testInfo._steps).filter(({ category }) => category === 'expect');
  const newest = expects.sort((a, b) => serial(a) - serial(b)).at(-1);
  if (!newest) throw new Error('a snapshot matcher ran outside any step');
  return newest;
}

/** Listens to every test of this worker from now on. Throws if Playwright has changed too much. */
export function watchMatchers(anyTestInfo: TestInfo, listener: MatcherListener): void {
  const prototype = Object.getPrototypeOf(anyTestInfo);
  const endings = new WeakMap<Step, (end: MatcherEnd) => void>();
  let paths: { baseline?: string; name?: string } = {};

  function tolerate(work: () => void): void {
    try {
      work();
    } catch (error) {
      listener.onFault(error);
    }
  }

  function follow(step: Step, ended: (end: MatcherEnd) => void): void {
    // Old versions of `expect.poll` run all their tries in one step.
    const earlier = endings.get(step);
    earlier?.({ failed: true, negated: NEGATED_TITLE.test(step.title) });
    endings.set(step, ended);
    if (earlier) return;
    wrapMethod<Step, Parameters<Step['complete']>, void>(step, 'complete', (complete, _, [result]) => {
      complete(result);
      const failed = result.error !== undefined;
      const negated = result.pass === undefined ? NEGATED_TITLE.test(step.title) : result.pass === failed;
      tolerate(() => endings.get(step)?.({ failed, negated }));
      endings.delete(step);
    });
  }

  function learn(testInfo: Internals, learnt: typeof paths): void {
    paths = { ...paths, ...learnt };
    const { baseline, name } = paths;
    if (baseline === undefined || name === undefined) return;
    paths = {};
    const step = runningExpect(testInfo);
    follow(step, listener.matcherBegan(testInfo, { baseline, name, location: step.location ?? step.stack?.[0] }));
  }

  wrapMethod<Internals, string[], string>(prototype, '_getOutputPath', (original, testInfo, args, wrapped) => {
    tolerate(() => calledByMatcher(wrapped) && learn(testInfo, { name: args[0] as string }));
    return original(...args);
  });
  const resolver = RESOLVERS.find((name) => name in prototype) as string;
  type Resolved = string | { absoluteSnapshotPath: string };
  wrapMethod<Internals, unknown[], Resolved>(prototype, resolver, (original, testInfo, args, wrapped) => {
    const resolved = original(...args);
    tolerate(() => {
      const baseline = typeof resolved === 'string' ? resolved : resolved.absoluteSnapshotPath;
      if (calledByMatcher(wrapped)) learn(testInfo, { baseline });
      // `toMatchAriaSnapshot` asks too, for a file that is no concern of ours.
      else if (!baseline.endsWith('.yml')) listener.pathAsked(testInfo, baseline);
    });
    return resolved;
  });
}
