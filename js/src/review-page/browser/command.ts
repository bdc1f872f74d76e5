// The bar that turns the ticked snapshots into a command.
import type { PageData, Snapshot } from './data.js';
import { byId } from './dom.js';

/** A page that has moved, as in a download from CI, names the folder that it now lies in. */
function baseCommand({ href, command, program }: PageData): string {
  if (location.protocol !== 'file:') return command;
  const [here, written] = [location.href, href].map((url) => decodeURIComponent(new URL('.', url).pathname));
  if (here === undefined || here === written) return command;
  const onWindows = /^\/[a-z]:\//i.test(here) || location.host !== '';
  const folder = (location.host ? `//${location.host}${here}` : here.slice(onWindows ? 1 : 0)).slice(0, -1);
  if (!onWindows) return `${program} --from '${folder.replaceAll("'", "'\\''")}'`;
  // Double quotes suit both cmd and PowerShell, unless either would expand something inside them.
  return `${program} --from ${/[$`%!“”„]/.test(folder) ? `'${folder.replace(/['‘’‚‛]/g, '$&$&')}'` : `"${folder}"`}`;
}

export function showCommand(data: PageData, ticked: ReadonlySet<Snapshot>): void {
  const selectors = data.groups.flatMap(({ entries, selector }) => {
    const chosen = entries.filter((entry) => ticked.has(entry));
    return chosen.length === entries.length ? [selector] : chosen.map((entry) => entry.selector);
  });
  const whole = data.groups.every(({ entries }) => entries.every((entry) => entry.refusal || ticked.has(entry)));
  const text = byId('command');
  const copy = byId('copy');
  byId('ticked').textContent =
    ticked.size > 0
      ? `${ticked.size} ticked`
      : 'Tick the changes that are intended to get the command that accepts them.';
  text.textContent = ticked.size > 0 ? [baseCommand(data), ...(whole ? [data.selector] : selectors)].join(' ') : '';
  text.hidden = copy.hidden = ticked.size === 0;
  copy.textContent = 'Copy';
  copy.onclick = async () => {
    getSelection()?.selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent ?? '');
      copy.textContent = 'Copied';
    } catch {
      copy.textContent = 'Selected';
    }
  };
}
