import { run } from './run.ts';
import { ensureSystemPackages } from './system-packages.ts';

ensureSystemPackages(['chromium']);
run('tsx', ['scripts/build.ts']);

// The command line is imported rather than spawned, so that a signal to this process reaches the
// host.
const builtCommandLine = new URL('../dist/node/sightline.js', import.meta.url);
await import(builtCommandLine.href);
