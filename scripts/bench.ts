import { ensureBrowsers, runOnDisplay } from './display.ts';
import { run } from './run.ts';

ensureBrowsers();
run('tsx', ['scripts/build.ts']);
runOnDisplay('tsx', ['bench/main.ts', ...process.argv.slice(2)]);
