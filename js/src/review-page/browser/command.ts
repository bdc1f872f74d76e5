// The command that accepts the ticked snapshots, and where to run it.
import type { Accepting, Snapshot, Written } from '../data.js';

const MOST_NAMED = 3;

export function setSelector(set: string, total: number, members: Iterable<number>): string {
  const digits = new Array<number>(Math.ceil(total / 4)).fill(0);
  for (const index of members) digits[index >> 2] = (digits[index >> 2] ?? 0) | (1 << (index % 4));
  return `${set}:${digits.map((digit) => digit.toString(16)).join('')}`;
}

/** A few are named, so that the command can be read. Either way it fits these captures and no later run's. */
function selectorsFor(set: string, snapshots: Snapshot[], ticked: ReadonlySet<number>): string[] {
  const own = new Set([...ticked].map((index) => snapshots[index]?.selector ?? ''));
  const isShared = snapshots.some(({ selector = '' }, index) => own.has(selector) && !ticked.has(index));
  return own.size > MOST_NAMED || isShared ? [setSelector(set, snapshots.length, ticked)] : [...own];
}

export function commandFor(
  accepting: Accepting,
  written: Written,
  snapshots: Snapshot[],
  ticked: ReadonlySet<number>,
): { command: string; where: string } {
  const { accept, program, set, folder, folderInCheckout } = accepting;
  const selectors = selectorsFor(set, snapshots, ticked).join(' ');
  const isOnDisk = location.protocol === 'file:';
  if (isOnDisk && pathOf('.', location.href) === pathOf('.', written.href)) {
    return { command: `${accept} ${selectors}`, where: `Run it in ${folder}` };
  }
  const inCheckout = folderInCheckout ? `in ${folderInCheckout} of your checkout` : 'at the top of your checkout';
  if (!isOnDisk || !written.results) {
    return { command: `${accept} ${selectors}`, where: `Unpack this run's results, then run it ${inCheckout}` };
  }
  // The page has moved with its results, as in a download from CI.
  const from = written.results.map((url) => `--from ${quote(pathOf(url, location.href))}`);
  return { command: `${program} ${from.join(' ')} ${selectors}`, where: `Run it ${inCheckout}` };
}

function pathOf(relative: string, base: string): string {
  const { host, pathname } = new URL(relative, base);
  // A browser leaves a lone percent sign in a folder's name as it is.
  const path = pathname.replace(/(%[0-9a-f]{2})+/gi, decodeURIComponent).replace(/(.)\/$/, '$1');
  return host ? `//${host}${path}` : path.replace(/^\/(?=[a-z]:)/i, '');
}

/** The page cannot call the core, and only the page knows where it now lies. */
function quote(path: string): string {
  if (!/^([a-z]:|\/\/)/i.test(path)) return `'${path.replaceAll("'", "'\\''")}'`;
  // Double quotes suit both cmd and PowerShell, unless either would expand something inside them.
  return /[$`%!“”„]/.test(path) ? `'${path.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${path}"`;
}
