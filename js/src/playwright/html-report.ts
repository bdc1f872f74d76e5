import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { nearestPackageDir } from '../results/paths.js';
import { fromEnvironment } from '../shared/options.js';
import type { ConfiguredReporter } from '../shared/reporters.js';

/** Where Playwright's HTML report will show a test, if that reporter is configured. */
export function htmlReportUrl(
  reporters: readonly ConfiguredReporter[],
  configDir: string,
  testId: string,
): string | undefined {
  const html = reporters.find(([name]) => name === 'html');
  if (!html) return undefined;
  const configured = html[1]?.outputFolder;
  const folder =
    fromEnvironment('PLAYWRIGHT_HTML_OUTPUT_DIR', 'PLAYWRIGHT_HTML_REPORT')?.value ??
    (configured ? resolve(configDir, String(configured)) : join(nearestPackageDir(configDir), 'playwright-report'));
  return `${pathToFileURL(join(folder, 'index.html'))}#?testId=${encodeURIComponent(testId)}`;
}
