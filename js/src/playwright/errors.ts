// Copies of Playwright's errors, cut to a size that is cheap to pass around.
import type { TestError } from '@playwright/test/reporter';
import type { step } from '../wasm/operations.generated.js';

const LONGEST_MESSAGE = 100_000;
export const LONGEST_ERROR_CONTEXT = 1_000_000;
const DEEPEST_CAUSE = 10;

/** Keeps the start, and the end with its call log. It cuts between words where it can, since half a secret is not found. */
export function cutMiddle(text: string, longest = LONGEST_MESSAGE): string {
  if (text.length <= longest) return text;
  const [headEnd, tailStart] = [Math.floor(longest * 0.9), text.length - Math.floor(longest * 0.1)];
  const unfinished =
    text
      .slice(headEnd - 1000, headEnd)
      .split(/\s/)
      .at(-1) ?? '';
  const head = text.slice(0, headEnd - unfinished.length);
  const tail = text.slice(tailStart).replace(/^[^\n]*/, '');
  return `${head}…\n… ${text.length - head.length - tail.length} characters left out …${tail}`;
}

/** The stack opens with the message, and Playwright prints that one. */
export function editMessage(error: TestError, edit: (message: string) => string): TestError {
  const { message, stack } = error;
  if (typeof message !== 'string') return error;
  const edited = edit(message);
  if (edited === message) return error;
  const at = typeof stack === 'string' ? stack.indexOf(message) : -1;
  return {
    ...error,
    message: edited,
    stack: stack && at >= 0 ? stack.slice(0, at) + edited + stack.slice(at + message.length) : stack,
  };
}

export function cutError(error: TestError, depth = 0): TestError {
  const { stack, value, snippet, cause, ...rest } = editMessage(error, cutMiddle);
  const cut = (text: unknown): string | undefined =>
    typeof text === 'string' ? cutMiddle(text, 2 * LONGEST_MESSAGE) : undefined;
  return {
    ...rest,
    stack: cut(stack),
    value: cut(value),
    snippet: cut(snippet),
    cause: cause && depth < DEEPEST_CAUSE ? cutError(cause, depth + 1) : undefined,
  };
}

export function copyError(error: TestError): step.Error {
  const copy = ({ message, value, stack, snippet, cause }: TestError): step.Error => ({
    message: String(message ?? value ?? ''),
    stack,
    snippet,
    cause: cause && copy(cause),
  });
  return copy(cutError(error));
}
