import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { followBrowserUi } from './page/browser-ui/index.ts';
import { followClosedRoots } from './page/changes/shadow-roots.ts';
import { installDriver } from './page/driver.ts';
import { hooks } from './page/hooks.ts';
import { installUnobserved } from './page/unobserved.ts';
import { installServices } from './services/services.ts';
import { start } from './start.ts';

hooks.accessibility = { computeAccessibleName, getRole };
followClosedRoots();
installUnobserved();
start(installServices);
followBrowserUi();
installDriver();
