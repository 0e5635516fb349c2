import { ensureBrowsers, runOnDisplay } from './display.ts';
import { run } from './run.ts';
import { ensureTestModel } from './test-services.ts';

ensureBrowsers();
run(process.execPath, ['scripts/install.js', 'e2e/apps/proving']);
await ensureTestModel();
run('tsx', ['scripts/build.ts']);
runOnDisplay('tsx', ['bench/main.ts', ...process.argv.slice(2)]);
