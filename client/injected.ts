import { installDriver } from './page/driver.ts';
import { start } from './start.ts';

start();
installDriver();
