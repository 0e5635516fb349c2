import { execFile } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findChromium } from '../servers/browser/headless/find-chromium.ts';
import { tempFolder } from './host.ts';

/** Runs a test in a project of its own, and gives what Playwright printed. */
export function runPlaywright(code: string, env: Record<string, string> = {}) {
  const folder = tempFolder();
  const use = { launchOptions: { executablePath: findChromium() } };
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  writeFileSync(join(folder, 'exported.spec.ts'), code);
  writeFileSync(join(folder, 'playwright.config.mjs'), `export default ${JSON.stringify({ use })}`);
  return new Promise<string>((done) => {
    const options = { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, FORCE_COLOR: '0', ...env } };
    execFile(resolve('node_modules/.bin/playwright'), ['test'], options, (_, stdout) => done(stdout));
  });
}
