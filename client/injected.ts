import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import type { Adapter } from './core/adapter.ts';
import { followBrowserUi } from './page/browser-ui/index.ts';
import { followClosedRoots } from './page/changes/shadow-roots.ts';
import { installDriver } from './page/driver.ts';
import { hooks } from './page/hooks.ts';
import { installUnobserved } from './page/unobserved.ts';
import { installServices } from './services/services.ts';
import { start } from './start.ts';
import { installTracer } from './tracing/tracer.ts';

hooks.accessibility = { computeAccessibleName, getRole };
followClosedRoots();
installUnobserved();
let adapters: Adapter[] = [];
start((client) => {
  installServices(client);
  adapters = client.adapters;
});
followBrowserUi();
installDriver();
installTracer(() => adapters);
