import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { installDriver } from './page/driver.ts';
import { hooks } from './page/hooks.ts';
import { start } from './start.ts';

hooks.accessibility = { computeAccessibleName, getRole };
start();
installDriver();
