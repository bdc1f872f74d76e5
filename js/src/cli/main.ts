#!/usr/bin/env node
import { describeFault, printable } from '../shared/fault-text.js';
import { outliveReaders } from '../shared/stdio.js';
import { expectShortRun } from '../wasm/compile.js';
import { type Command, UsageError } from './command.js';

const summaries: Record<string, string> = {
  status: "print a run's digest again, with drift and unused baselines",
  accept: "make a run's screenshots the new baselines",
  show: "write a page to review a run's snapshots and recordings",
  prune: 'remove the baselines that no test uses',
  diff: 'say what changed between two images or folders, or since a commit',
  upload: 'send saved videos to DiffDeck',
};

const help = `Usage: stepglass <command>

${Object.entries(summaries)
  .map(([name, summary]) => `  ${name.padEnd(8)}${summary}`)
  .join('\n')}

\`stepglass help <command>\` has its options.
Exit codes: 0 fine, 1 differs or failed, 2 wrong usage.`;

function print(text: string): number {
  console.log(text);
  return 0;
}

async function main([name, ...args]: string[]): Promise<number> {
  if (name === 'help' && args[0]) return main([args[0], '--help']);
  if (name === '--help' || name === '-h' || name === 'help') return print(help);
  if (name === '--version') return print(require('../../package.json').version);
  if (name === undefined || !Object.hasOwn(summaries, name)) {
    // In full, since npx keeps a leading --help for itself.
    console.error(`stepglass: ${name ? `there is no command "${printable(name)}"` : 'name a command'}\n\n${help}`);
    return 2;
  }
  const command: Command = require(`./${name}.js`);
  if (name !== 'upload' && !args.includes('--serve')) expectShortRun();
  const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
  return flags.includes('--help') || flags.includes('-h') ? print(command.help) : command.run(args);
}

outliveReaders();

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error) => {
    const wrongUsage = error instanceof UsageError;
    // Not --help, which npx can keep for itself.
    const hint = wrongUsage ? ` (see \`stepglass help ${process.argv[2]}\`)` : '';
    console.error(`stepglass: ${describeFault(error)}${hint}`);
    process.exitCode = wrongUsage ? 2 : 1;
  },
);
