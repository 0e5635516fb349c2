import { ensureBrowsers, runOnDisplay } from './display.ts';

ensureBrowsers();
runOnDisplay('playwright', ['test', '--project', 'installed']);
