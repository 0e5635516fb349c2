import { ensureBrowsers, runOnDisplay } from './display.ts';
import { run } from './run.ts';
import { ensureTestModel } from './test-services.ts';

ensureBrowsers();
await ensureTestModel();
run('tsx', ['scripts/build.ts']);
runOnDisplay('tsx', ['bench/main.ts', ...process.argv.slice(2)]);
