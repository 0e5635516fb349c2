import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { readHostFile } from '../../services/base/host-file.ts';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { tempFolder, tempHome } from '../../services/testing/host.ts';

// What `npm run` hands down, such as this project's own settings, is not what a new user has.
const userEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')),
);
const run = (command, args, cwd, env = {}) =>
  execFileSync(command, args, {
    cwd,
    env: { ...userEnvironment, ...env },
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();

const SOURCES = {
  tarball() {
    const folder = tempFolder();
    return join(
      folder,
      run('npm', ['pack', '--silent', '--pack-destination', folder], PACKAGE_ROOT).split('\n').at(-1),
    );
  },
  'git URL': () =>
    `git+${pathToFileURL(PACKAGE_ROOT).href.replace(/\/$/, '')}#${run('git', ['rev-parse', 'HEAD'], PACKAGE_ROOT)}`,
};

const CONSUMER = `
import { NeuralLink_HealthService } from 'sightline/sdk';
import { sightline } from 'sightline/vite';

await NeuralLink_HealthService.ready();
const { status, version } = await NeuralLink_HealthService.healthcheck();
// @ts-expect-error The types are real.
const wrong: number = version;
console.log(status, typeof wrong, typeof sightline({ hotPatching: true }));
`;

for (const [kind, source] of Object.entries(SOURCES)) {
  test(`installed from a ${kind} in an empty folder, it opens, serves and imports with types`, async () => {
    test.setTimeout(15 * 60_000);
    const project = tempFolder();
    writeFileSync(join(project, 'package.json'), '{"private": true, "type": "module"}');
    run('npm', ['install', source(), '@types/node@20'], project);
    const command = join(project, 'node_modules', '.bin', 'sightline');

    writeFileSync(join(project, 'use.ts'), CONSUMER);
    const tsc = join(PACKAGE_ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
    run(
      process.execPath,
      [tsc, '--strict', '--module', 'nodenext', '--types', 'node', '--skipLibCheck', 'use.ts'],
      project,
    );

    for (const args of [[], ['serve']]) {
      const env = { SIGHTLINE_HOME: tempHome() };
      const host = spawn(command, args, {
        cwd: project,
        env: { ...userEnvironment, ...env },
        stdio: 'ignore',
      });
      const exited = once(host, 'exit');
      await expect.poll(() => readHostFile(env.SIGHTLINE_HOME), { timeout: 300_000 }).toBeDefined();
      // The window's host is Electron, which the command starts; `serve` is the command itself.
      expect(readHostFile(env.SIGHTLINE_HOME).pid === host.pid).toBe(args.length > 0);
      expect(run(process.execPath, ['use.js'], project, env)).toBe('healthy string object');
      run(command, ['stop'], project, env);
      expect((await exited)[0]).toBe(0);
    }
  });
}
