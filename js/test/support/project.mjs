// A throwaway Playwright project, outside the checkout, with the built package installed in it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { launchOptions, root, videoEnvironment } from '../../scripts/browser.mjs';
import { playwrightIn } from '../../scripts/versions.mjs';
import { PATIENCE_MS } from './timing.mjs';

export { root };

/** `make matrix` points this at a folder that has another Playwright installed. */
export const installDir = process.env.STEPGLASS_TEST_PLAYWRIGHT || root;
export const playwrightVersion = playwrightIn(installDir);

/** For `test(title, needsPlaywright('1.62.1'), …)`. */
export function needsPlaywright(version) {
  const older = playwrightVersion.localeCompare(version, 'en', { numeric: true }) < 0;
  return { skip: older && `needs Playwright ${version}` };
}

const ambient =
  /^(CI$|CI_|GITHUB_|GIT_|DIFFDECK_|STEPGLASS_|OCELLI_|PLAYWRIGHT_|NODE_TEST|npm_|(FORCE|NO)_COLOR$|COLORTERM$|TMUX|TERM_PROGRAM)/;

export function cleanEnvironment() {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ambient.test(name))),
    ...videoEnvironment(installDir),
    // A test that forgets to name a host must not reach the default one.
    DIFFDECK_HOST: 'http://127.0.0.1:9',
    PLAYWRIGHT_HTML_OPEN: 'never',
    PW_TEST_HTML_REPORT_OPEN: 'never',
  };
}

export function temporaryDir(t, prefix = 'stepglass-', parent = tmpdir()) {
  const dir = realpathSync.native(mkdtempSync(join(parent, prefix)));
  t.after(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/** Starts a program. The promise gives `{ code, signal, stdout, stderr }`, and has the process as `child`. */
export function start(command, args, { cwd, env, input } = {}) {
  const child = spawn(command, args, { cwd, env: { ...cleanEnvironment(), ...env } });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (chunk) => {
      output[stream] += chunk;
    });
  }
  child.stdin.end(input);
  return Object.assign(
    once(child, 'close').then(([code, signal]) => ({ code, signal, ...output })),
    { child },
  );
}

/**
 * `t` is anything with `after(cleanUp)`. `config` is Playwright's, as data; `files` maps paths to contents;
 * `packages` names more of the checkout's packages to make importable.
 */
export function createProject(
  t,
  { config = {}, files = {}, packages = [], prefix, dir = temporaryDir(t, prefix) } = {},
) {
  const path = (...parts) => join(dir, ...parts);
  for (const name of ['dist', 'package.json']) {
    cpSync(join(root, name), path('node_modules/stepglass', name), { recursive: true });
  }
  for (const name of ['@playwright/test', ...packages]) {
    const source = [installDir, root].map((base) => join(base, 'node_modules', name)).find(existsSync);
    mkdirSync(dirname(path('node_modules', name)), { recursive: true });
    symlinkSync(source, path('node_modules', name), 'junction');
  }
  const node = (script, args, options) => start(process.execPath, [path(script), ...args], { cwd: dir, ...options });
  const project = {
    dir,
    path,
    read: (name, encoding = 'utf8') => readFileSync(path(name), encoding),
    write(contents) {
      for (const [name, content] of Object.entries(contents)) {
        mkdirSync(dirname(path(name)), { recursive: true });
        writeFileSync(path(name), content);
      }
    },
    configure({ use, expect, ...rest }) {
      const whole = {
        workers: 1,
        timeout: 2 * PATIENCE_MS,
        ...rest,
        expect: { timeout: PATIENCE_MS, ...expect },
        use: { launchOptions: launchOptions(), ...use },
      };
      project.write({ 'playwright.config.js': `module.exports = ${JSON.stringify(whole, null, 2)};\n` });
    },
    playwright: (args, options) => node('node_modules/@playwright/test/cli.js', args, options),
    test: (args = [], options = {}) => project.playwright(['test', ...args], options),
    stepglass: (args, options) => node('node_modules/stepglass/dist/cli/main.js', args, options),
  };
  project.configure(config);
  project.write({ 'package.json': '{ "private": true }\n', ...files });
  return project;
}
