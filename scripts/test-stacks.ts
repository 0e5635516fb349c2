// Runs the whole shared suite on every stack, and writes the manual's table of what works where.
import { ensureBrowsers, runOnDisplay } from './display.ts';
import { run } from './run.ts';
import { installStacks } from './test-services.ts';

ensureBrowsers();
installStacks();
runOnDisplay('playwright', [
  'test',
  '--project',
  'stacks',
  '--reporter',
  'list,./e2e/stacks/table-reporter.ts',
]);
run('prettier', ['--write', 'docs/frameworks.md']);
