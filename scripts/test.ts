import { ensureBrowsers, runOnDisplay } from './display.ts';
import { run, runTogether } from './run.ts';
import { ensureSystemPackages } from './system-packages.ts';
import { ensureSeaweed, ensureTestModel, installStacks } from './test-services.ts';

ensureBrowsers();
// The keyboard's test types on a display of its own.
if (!ensureSystemPackages(['xvfb', 'xdotool'])) process.exit(1);
run(process.execPath, ['scripts/install.js', 'e2e/clients']);
run(process.execPath, ['scripts/install.js', 'e2e/apps/libraries']);
run(process.execPath, ['scripts/install.js', 'e2e/apps/proving']);
installStacks();
ensureSeaweed();
await ensureTestModel();
run('tsx', ['scripts/build.ts']);
await runTogether('npm run --silent lint', 'prettier --check . && npm run --silent typecheck');
run('vitest', ['run']);
run('tsx', ['scripts/dist.ts', '--dir']);
runOnDisplay('playwright', ['test', '--project', 'product']);
