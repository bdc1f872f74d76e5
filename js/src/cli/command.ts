import { type ParseArgsConfig, parseArgs } from 'node:util';

/** What each command's file exports. */
export interface Command {
  help: string;
  /** Gives the exit code: 0 fine, 1 differs or failed. */
  run(args: string[]): number | Promise<number>;
}

/** The command line itself is wrong: exit code 2. */
export class UsageError extends Error {}

type Flags = NonNullable<ParseArgsConfig['options']>;

export function parseCommandLine<const Options extends Flags>(
  args: string[],
  options: Options,
): ReturnType<typeof parseArgs<{ args: string[]; options: Options; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
