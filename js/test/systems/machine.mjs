// A project on this machine, or on the Windows that Wine makes of it, worked from that system's own shell.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, createProject, temporaryDir } from '../support/project.mjs';

const { STEPGLASS_TEST_WINDOWS_NODE: windowsNode, WINEPREFIX } = process.env;

export const host = { platform: process.platform, node: [process.execPath] };
const wine = windowsNode && { platform: 'win32', node: ['wine', windowsNode], parent: join(WINEPREFIX, 'drive_c') };
export const underTest = wine || host;

/** Node hands the line to `cmd` or `sh` as it is, which Wine's own command line would not. */
const IN_SHELL =
  "process.exitCode = require('child_process').spawnSync(process.env.LINE, { shell: true, stdio: 'inherit' }).status";

/** Wine's `cmd` cannot run npm's own batch files. This one passes on all that follows `npx --no stepglass`. */
const NPX_FOR_WINE = {
  'npx.cmd': '@node npx.js %*\r\n',
  'npx.js': "process.argv.splice(2, 2); require('./node_modules/stepglass/dist/cli/main.js');",
};

export function projectOn(t, machine, options) {
  const running = new Set();
  // Windows keeps a folder that a process is in.
  t.after(() => Promise.all(Array.from(running, (run) => run.child.kill() && run)));
  const logs = temporaryDir(t);
  const dir = temporaryDir(t, 'my shop é#-', machine.parent);
  // Wine shows a link as a folder, so Playwright's packages must be found beside each other here.
  const project = createProject(t, { ...options, dir, packages: ['playwright', 'playwright-core'] });
  let count = 0;

  /** As `start` in project.mjs, with `printed()` for the output so far. Under Wine, Node cannot write to a pipe. */
  function node(args, { env } = {}) {
    const paths = ['in', 'out', 'err'].map((name) => join(logs, `${count++}.${name}`));
    const stdio = paths.map((path) => openSync(path, 'w+'));
    const [program, ...first] = machine.node;
    const child = spawn(program, [...first, ...args], {
      cwd: dir,
      env: { ...cleanEnvironment(), npm_config_offline: 'true', npm_config_update_notifier: 'false', ...env },
      stdio,
    });
    stdio.forEach(closeSync);
    const printed = () => ({ stdout: readFileSync(paths[1], 'utf8'), stderr: readFileSync(paths[2], 'utf8') });
    const run = once(child, 'exit').then(([code]) => {
      running.delete(run);
      return { code, ...printed() };
    });
    running.add(run);
    return Object.assign(run, { child, printed });
  }

  return Object.assign(project, {
    /** Makes `npx --no stepglass` work, as an install would. */
    async linkProgram() {
      if (machine === wine) return project.write(NPX_FOR_WINE);
      const { code, stderr } = await project.shell('npm rebuild stepglass --ignore-scripts');
      if (code !== 0) throw new Error(stderr);
    },
    playwright: (args, options) => node(['node_modules/@playwright/test/cli.js', ...args], options),
    stepglass: (args, options) => node(['node_modules/stepglass/dist/cli/main.js', ...args], options),
    shell: (line, options) => node(['-e', IN_SHELL], { ...options, env: { ...options?.env, LINE: line } }),
  });
}
