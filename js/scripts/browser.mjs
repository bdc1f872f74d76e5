// Finds Chromium and ffmpeg for the tests, the demo and the benchmarks. Run as a program, it installs them:
// ones already there, else Debian's when root, else Playwright's download.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const require = createRequire(import.meta.url);

export function onPath(...names) {
  return names.flatMap((name) => process.env.PATH.split(delimiter).map((dir) => join(dir, name))).find(existsSync);
}

export function chromiumPath() {
  return (
    process.env.STEPGLASS_CHROMIUM ||
    onPath('chromium', 'chromium-browser', 'google-chrome') ||
    [require('playwright-core').chromium.executablePath()].find(existsSync)
  );
}

/** A full ffmpeg, which the tests also use to read frames. Playwright's own build only records. */
export const ffmpegPath = () => onPath('ffmpeg');

export const launchOptions = () => ({
  executablePath: chromiumPath(),
  args: ['--headless=new', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
});

/** The variables that let the Playwright installed under `installDir` record video with the system's ffmpeg. */
export function videoEnvironment(installDir = root) {
  if (!ffmpegPath()) return {};
  const manifest = readFileSync(join(installDir, 'node_modules/playwright-core/browsers.json'), 'utf8');
  const { revision } = JSON.parse(manifest).browsers.find(({ name }) => name === 'ffmpeg');
  const browsers = join(root, '.cache/browsers');
  const link = join(browsers, `ffmpeg-${revision}`, process.platform === 'darwin' ? 'ffmpeg-mac' : 'ffmpeg-linux');
  if (!existsSync(link)) {
    mkdirSync(dirname(link), { recursive: true });
    rmSync(link, { force: true });
    symlinkSync(ffmpegPath(), link);
  }
  return { PLAYWRIGHT_BROWSERS_PATH: browsers };
}

const run = (command, ...args) =>
  execFileSync(command, args, { stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });

/** False where that takes a password, or the system has no apt. */
export function installFromDebian(...packages) {
  if (process.getuid?.() !== 0 || !onPath('apt-get')) return false;
  run('apt-get', 'update', '-qq');
  run('apt-get', 'install', '-y', '-qq', ...packages);
  return true;
}

export const installFromPlaywright = (...args) =>
  run(process.execPath, join(root, 'node_modules/playwright-core/cli.js'), 'install', ...args);

function install() {
  const missing = [!chromiumPath() && 'chromium', !ffmpegPath() && 'ffmpeg'].filter(Boolean);
  if (missing.length > 0 && !installFromDebian(...missing, 'fonts-dejavu-core', 'fonts-liberation')) {
    installFromPlaywright(...missing);
  }
  videoEnvironment();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) install();
