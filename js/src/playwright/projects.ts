// The only file that touches Playwright's private config, which alone has the snapshot path templates.
import { resolve } from 'node:path';
import type { FullConfig, FullProject } from '@playwright/test/reporter';
import { portablePath } from '../shared/files.js';
import type { observe } from '../wasm/operations.generated.js';

const DEFAULT_TEMPLATE =
  '{snapshotDir}/{testFileDir}/{testFileName}-snapshots/{arg}{-projectName}{-snapshotSuffix}{ext}';

interface PrivateProject {
  project: FullProject;
  snapshotPathTemplate?: string;
  ignoreSnapshots?: boolean;
  expect?: { toHaveScreenshot?: { pathTemplate?: string } };
}

function privateProjects(config: FullConfig): PrivateProject[] {
  const key = Object.getOwnPropertySymbols(config).find(({ description }) => description === 'configInternalSymbol');
  const projects = key && Reflect.get(config, key)?.projects;
  return Array.isArray(projects) ? projects.filter((project) => 'snapshotPathTemplate' in project) : [];
}

/** A project has no patterns where they cannot be reached, as under `merge-reports`. `root` is the package's folder. */
export function describeProjects(
  projects: readonly FullProject[],
  { config, configDir, root }: { config: FullConfig; configDir: string; root: string },
): observe.Project[] {
  const internals = privateProjects(config);
  return projects.map((project) => {
    const { name, testDir, snapshotDir } = project;
    const internal = internals.find((one) => one.project === project);
    const general = internal?.snapshotPathTemplate || DEFAULT_TEMPLATE;
    const templates = internal ? [internal.expect?.toHaveScreenshot?.pathTemplate || general, general] : [];
    const patterns = [...new Set(templates)].map((template) => {
      const filled = template.replace(/\{(.)?(testDir|snapshotDir)\}/g, (_, sign = '', token) =>
        token === 'testDir' ? sign + testDir : sign + snapshotDir,
      );
      return portablePath(root, resolve(configDir, filled));
    });
    const ignoresSnapshots = project.ignoreSnapshots || internal?.ignoreSnapshots || undefined;
    return { name, testDir: portablePath(root, testDir) || '.', ignoresSnapshots, patterns };
  });
}
