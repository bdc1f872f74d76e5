// Walks a result's steps, and copies what each says.
import type { TestResult, TestStep } from '@playwright/test/reporter';
import type { step } from '../wasm/operations.generated.js';
import { copyError } from './errors.js';

/** Each step comes just before its children. */
export function forEachStep(result: TestResult, visit: (step: TestStep, depth: number) => void): void {
  // A stack of our own, since steps can nest deeper than calls can.
  const open = [result.steps.values()];
  for (let siblings = open.at(-1); siblings; siblings = open.at(-1)) {
    const { value: current } = siblings.next();
    if (!current) {
      open.pop();
      continue;
    }
    visit(current, open.length - 1);
    if (current.steps.length > 0) open.push(current.steps.values());
  }
}

/** The step without its place in the test. */
export function copyStep(current: TestStep): step.Reported {
  return {
    title: current.title,
    subtitle: stringOnly(current.subtitle),
    category: current.category,
    startMs: 0,
    durationMs: current.duration,
    params: copyParams(current),
    error: current.error && copyError(current.error),
  };
}

function stringOnly(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function copyParams({ category, params }: TestStep): step.Params | undefined {
  if (category !== 'pw:api' || !params) return undefined;
  const url = stringOnly(params.url);
  const value = stringOnly(params.value ?? params.text);
  const source = stringOnly(params.source);
  return url || value || source ? { url, value, source, target: stringOnly(params.target) } : undefined;
}
