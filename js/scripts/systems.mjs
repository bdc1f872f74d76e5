// The cells of `make matrix` that are another browser or operating system. Each installs what it needs.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { installFromDebian, installFromPlaywright, onPath, root } from './browser.mjs';
import { cache, fromCondaForge, installPlaywright, playwrightIn } from './versions.mjs';

const BROWSER_TEST = 'systems/browser.test.mjs';
const COMMANDS_TEST = 'systems/commands.test.mjs';

/** Playwright 1.66 sends a command that Firefox ESR does not know. */
const PLAYWRIGHT_FOR_FIREFOX = '1.64.1';
const WINDOWS_NODE = '20.20.0';

/** Firefox would otherwise call its makers' servers as it starts. */
const OFFLINE_FIREFOX = {
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.forceResolve': '127.0.0.1',
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  'toolkit.telemetry.enabled': false,
};

function fromDebian(program, ...others) {
  if (!onPath(program) && !installFromDebian(program, ...others)) {
    throw new Error(
      `This cell needs ${program} on the PATH. On Debian: apt-get install ${[program, ...others].join(' ')}`,
    );
  }
  return onPath(program);
}

const versionOf = (program) => execFileSync(program, ['--version'], { encoding: 'utf8', stdio: 'pipe' }).trim();

function firefox() {
  const executablePath = fromDebian('firefox-esr');
  const playwright = installPlaywright(PLAYWRIGHT_FOR_FIREFOX);
  const launchOptions = { executablePath, channel: 'moz-firefox', firefoxUserPrefs: OFFLINE_FIREFOX };
  return {
    name: `${versionOf(executablePath)}, Playwright ${PLAYWRIGHT_FOR_FIREFOX}`,
    files: [BROWSER_TEST],
    env: {
      STEPGLASS_TEST_PLAYWRIGHT: playwright,
      STEPGLASS_TEST_BROWSER: JSON.stringify({ browserName: 'firefox', launchOptions }),
      // Without it, Firefox ignores `services.settings.server`.
      MOZ_REMOTE_SETTINGS_DEVTOOLS: '1',
    },
  };
}

function playwrightsOwn(browserName) {
  installFromPlaywright('--with-deps', browserName);
  const executablePath = createRequire(import.meta.url)('playwright-core')[browserName].executablePath();
  return {
    name: `The ${browserName} of Playwright ${playwrightIn(root)}`,
    files: [BROWSER_TEST],
    env: { STEPGLASS_TEST_BROWSER: JSON.stringify({ browserName, launchOptions: { executablePath } }) },
  };
}

function windows() {
  const wine = fromDebian('wine', 'wine64');
  const spec = ['--platform', 'win-64', '--no-deps', `nodejs=${WINDOWS_NODE}`];
  const node = fromCondaForge(`nodejs-windows-${WINDOWS_NODE}`, 'node.exe', ...spec);
  if (!node) throw new Error("This cell needs micromamba on the PATH, to install conda-forge's Node for Windows.");
  const env = {
    WINEPREFIX: join(cache, 'wine'),
    WINEPATH: `Z:${dirname(node).replaceAll('/', '\\')}`,
    WINEDEBUG: '-all',
    // Wine would offer to download .NET and a browser engine.
    WINEDLLOVERRIDES: 'mscoree=;mshtml=',
    LC_ALL: 'C.UTF-8',
  };
  const ready = join(env.WINEPREFIX, 'ready');
  if (!existsSync(ready)) {
    const options = { env: { ...process.env, ...env }, stdio: 'ignore' };
    execFileSync(wine, ['wineboot', '-i'], options);
    execFileSync(wine, ['winecfg', '-v', 'win10'], options);
    writeFileSync(ready, '');
  }
  return {
    name: `Windows Node v${WINDOWS_NODE} under ${versionOf(wine).split(' ')[0]}, Playwright ${playwrightIn(root)}`,
    files: [COMMANDS_TEST],
    env: { ...env, STEPGLASS_TEST_WINDOWS_NODE: node },
  };
}

/** For a real Windows or macOS, where `make test` does not run. */
const host = () => ({
  name: `${process.platform} ${process.arch}, Node ${process.version}, Chromium, Playwright ${playwrightIn(root)}`,
  files: [BROWSER_TEST, COMMANDS_TEST],
});

export const SYSTEMS = {
  firefox,
  windows,
  host,
  'playwright-firefox': () => playwrightsOwn('firefox'),
  'playwright-webkit': () => playwrightsOwn('webkit'),
};
