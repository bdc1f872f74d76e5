// Copies a result's steps into the shape that the core reads. Nothing is interpreted or masked here.
import type { FullConfig, TestError, TestResult, TestStep } from '@playwright/test/reporter';
import { portablePath } from '../shared/files.js';
import type { step } from '../wasm/operations.generated.js';

export type RunConfig = Pick<FullConfig, 'rootDir' | 'version'>;

const relativeFiles = new WeakMap<RunConfig, Map<string, string>>();

/** A source file relative to `rootDir`. Remembered, since working it out costs more than the rest of a step. */
export function relativeFile(config: RunConfig, file: string): string {
  const known = relativeFiles.get(config) ?? new Map<string, string>();
  let relative = known.get(file);
  if (relative === undefined) {
    relative = portablePath(config.rootDir, file);
    relativeFiles.set(config, known.set(file, relative));
  }
  return relative;
}

export function gatherTest(result: TestResult, config: RunConfig): step.Test {
  const startTime = result.startTime.getTime();
  const steps: step.Reported[] = [];
  // A stack of our own, since steps can nest deeper than calls can.
  const open = [result.steps.values()];
  for (let siblings = open.at(-1); siblings; siblings = open.at(-1)) {
    const { value: current } = siblings.next();
    if (!current) {
      open.pop();
      continue;
    }
    const { location, error, attachments } = current;
    steps.push({
      title: current.title,
      subtitle: stringOnly(current.subtitle),
      category: current.category,
      depth: open.length - 1 || undefined,
      startMs: current.startTime.getTime() - startTime,
      durationMs: current.duration,
      location: location && `${relativeFile(config, location.file)}:${location.line}:${location.column}`,
      params: gatherParams(current),
      error: error && gatherError(error),
      skipped: current.annotations?.some(({ type }) => type === 'skip') || undefined,
      attachments: attachments?.length ? indexesOf(attachments, result) : undefined,
    });
    if (current.steps.length > 0) open.push(current.steps.values());
  }
  return {
    playwright: config.version,
    startTime,
    durationMs: result.duration,
    steps,
    errors: result.errors.map(gatherError),
  };
}

function stringOnly(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function gatherParams({ category, params }: TestStep): step.Params | undefined {
  if (category !== 'pw:api' || !params) return undefined;
  const url = stringOnly(params.url);
  const value = stringOnly(params.value ?? params.text);
  const source = stringOnly(params.source);
  return url || value || source ? { url, value, source, target: stringOnly(params.target) } : undefined;
}

function gatherError({ message, value, stack, snippet }: TestError): step.Error {
  return { message: String(message ?? value ?? ''), stack: stringOnly(stack), snippet };
}

function indexesOf(attachments: TestStep['attachments'], result: TestResult): number[] {
  return attachments.map((attachment) => result.attachments.indexOf(attachment)).filter((index) => index >= 0);
}
