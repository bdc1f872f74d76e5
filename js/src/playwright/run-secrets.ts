// What a run has shown of its secrets, shared by the reporters in the runner. Steps are only set aside as they come.
// The core reads them when a reporter first needs the answer, so that a green run need not load it.
import type { FullConfig, TestError, TestResult, TestStep } from '@playwright/test/reporter';
import type { PlaywrightOptions } from '../shared/options.js';
import { configuredReporters } from '../shared/reporters.js';
import { call } from '../wasm/call.js';
import type { mask, step } from '../wasm/operations.generated.js';
import { copyError } from './errors.js';
import { hasErrorContext, newTextsOf, noteSecrets, secretsFromNotes, textsOfStep } from './secret-notes.js';
import { addedSecrets, addSecrets, environmentSecrets } from './secrets.js';
import { Sources } from './sources.js';
import { copyStep, forEachStep } from './step-tree.js';

// Cheap looks, in the words of every Playwright. They err on the side of asking the core.
const TYPES = /^(Fill|Type|Insert|Press|Key )|\.(fill|type|insertText|press|down)/;
const HAS_URL = /^(Navigate|[A-Z]{3,7}\b)|\.goto\(|^apiRequestContext\./;
const MAY_LOG_IN = /log|sign|password|token/i;
const MAY_BE_SECRET_FIELD = /pass|pw|secret|token|key|pin|otp|code|card|cv[vc]|ssn|wort|senha|[^ -~]/i;

let playwright = '';
let writesBlob = false;
let hasReadEnvironment = false;
let typedUnknown = false;
/** Whether something has failed since the core last read. */
let hasUnreadFailure = false;
const typed = new Set<string>();
/** Typed text that the core has yet to judge. */
const suspects = new Set<string>();
const unread = new Set<TestResult>();
const unreadErrors: TestError[] = [];
const ended = new WeakSet<TestResult>();
const sources = new Sources();

/** Call it in `onBegin`, when the configuration, the global setup and the specs have all set their variables. */
export function watchSecrets(config: FullConfig, options: PlaywrightOptions): void {
  playwright = config.version;
  writesBlob = options._mode !== 'merge' && configuredReporters(config, options).some(([name]) => name === 'blob');
  readEnvironment();
}

function readEnvironment(): void {
  addSecrets(environmentSecrets());
  hasReadEnvironment = true;
}

/** Call it in `onStepEnd`, so that a test learns from those that are still running. Never throws. */
export function noticeStep(result: TestResult, step: TestStep): void {
  setAside(result, step);
  if (writesBlob) note(result, textsOfStep(step), step.error !== undefined);
}

/** Call it in `onTestEnd`. Never throws. */
export function noticeResult(result: TestResult): void {
  if (ended.has(result)) return;
  ended.add(result);
  forEachStep(result, (step) => setAside(result, step));
  for (const error of result.errors) sources.want(error.location?.file);
  if (result.errors.length > 0) {
    unread.add(result);
    hasUnreadFailure = true;
  }
  if (writesBlob) note(result, [], result.errors.length > 0);
  else tolerate(() => addSecrets(secretsFromNotes(result)));
}

/** For an error outside any test. */
export function noticeError(error: TestError): void {
  unreadErrors.push(error);
  sources.want(error.location?.file);
}

function teaches({ category, title, error }: TestStep): boolean {
  if (error) return true;
  return category === 'pw:api'
    ? TYPES.test(title) || HAS_URL.test(title)
    : category === 'test.step' && MAY_LOG_IN.test(title);
}

function setAside(result: TestResult, step: TestStep): void {
  const { category, title, subtitle = '', params, error, location } = step;
  const types = category === 'pw:api' && TYPES.test(title);
  if (error || types || category === 'test.step') sources.want(location?.file);
  if (teaches(step)) unread.add(result);
  hasUnreadFailure ||= error !== undefined;
  if (!types) return;
  const [, quoted, target = ''] = /^(?:Fill|Type|Insert) "(.*?)"( \w+\(.*)?$/s.exec(title) ?? [];
  const value = quoted ?? params?.value;
  const field = subtitle + target;
  if (typeof value === 'string' && value.length >= 4 && (!field || MAY_BE_SECRET_FIELD.test(field)))
    suspects.add(value);
}

function note(result: TestResult, ownTexts: string[], failed: boolean): void {
  tolerate(() => {
    const texts = [...ownTexts, ...newTextsOf(result)];
    // Only the core knows all the ways in which a failure can spell a secret.
    const wanted = failed || hasErrorContext(result) ? texts : texts.filter(showsKnownSecret);
    if (wanted.length > 0) noteSecrets(result, wanted, runSecrets());
  });
}

function showsKnownSecret(text: string): boolean {
  if (!hasReadEnvironment) readEnvironment();
  for (const secret of addedSecrets) {
    if (text.includes(secret)) return true;
    if (text.includes('%') && text.includes(encodeURIComponent(Buffer.from(secret).toString()))) return true;
  }
  return false;
}

/** False only if the text holds no secret that the run has shown. It needs no core while nothing has failed. */
export function mayShowSecret(text: string): boolean {
  if (hasUnreadFailure) learn();
  for (const suspect of suspects) if (text.includes(suspect)) return true;
  return showsKnownSecret(text);
}

function learn(): void {
  if (!hasReadEnvironment) readEnvironment();
  const request = { tests: Array.from(unread, whatTeaches), sources: sources.takeUnread() };
  if (unreadErrors.length > 0) request.tests.push(testOf([], unreadErrors.splice(0)));
  unread.clear();
  hasUnreadFailure = false;
  if (request.tests.length + request.sources.length === 0) return;
  if (!learnFrom(request)) {
    // What the core cannot take must not cost the others their secrets, nor let its own through.
    const parts = [
      ...request.tests.map((test) => ({ tests: [test] })),
      ...request.sources.map((source) => ({ tests: [], sources: [source] })),
    ];
    if (!parts.map(learnFrom).every(Boolean)) {
      addSecrets(suspects);
      typedUnknown = true;
    }
  }
  suspects.clear();
}

function learnFrom(request: step.SecretsRequest): boolean {
  return tolerate(() => {
    const learned = call('findSecrets', request);
    addSecrets(learned.secrets ?? []);
    for (const value of learned.typed ?? []) typed.add(value);
    typedUnknown ||= learned.typedUnknown ?? false;
  });
}

function whatTeaches(result: TestResult): step.Test {
  const steps: step.Reported[] = [];
  // The keyboard types into whatever the calls before it gave the focus to.
  let skipped: TestStep[] = [];
  forEachStep(result, (step) => {
    const teaching = teaches(step);
    if (teaching && TYPES.test(step.title) && !step.title.startsWith('Fill'))
      steps.push(...skipped.slice(-3).map(copyStep));
    if (teaching) steps.push(copyStep(step));
    if (step.category !== 'pw:api') return;
    if (teaching) skipped = [];
    else skipped.push(step);
  });
  return testOf(steps, result.errors);
}

function testOf(steps: step.Reported[], errors: TestError[]): step.Test {
  return { playwright, startTime: 0, durationMs: 0, steps, errors: errors.map(copyError) };
}

function tolerate(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    // A broken core is reported by whoever next asks it to write something.
    return false;
  }
}

/** Every secret of the run so far. It may load the core. */
export function runSecrets(): string[] {
  learn();
  return [...addedSecrets];
}

/** It grows with each new secret, so that what was written before can be written again. It may load the core. */
export function secretCount(): number {
  learn();
  return addedSecrets.size;
}

export function learnedSoFar(version: string, withTyped: boolean): mask.Learned {
  playwright = version;
  return { secrets: runSecrets(), typed: withTyped ? [...typed] : undefined, typedUnknown: typedUnknown || undefined };
}
