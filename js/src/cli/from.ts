// The option that names a run's results.
import { defaultResults } from '../results/paths.js';
import { UsageError } from './command.js';

export const FROM = { from: { type: 'string', multiple: true } } as const;

export function resultsFolders({ from = [defaultResults()] }: { from?: string[] | undefined }): string[] {
  if (from.includes('')) throw new UsageError('--from needs a folder');
  return from;
}
