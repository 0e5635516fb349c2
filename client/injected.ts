import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import type { Adapter } from './core/adapter.ts';
import { runsScripts } from './core/scheduling.ts';
import { followBrowserUi } from './page/browser-ui/index.ts';
import { followClosedRoots } from './page/changes/shadow-roots.ts';
import { installDriver } from './page/driver.ts';
import { hooks } from './page/hooks.ts';
import { installUnobserved } from './page/unobserved.ts';
import { installServices } from './services/services.ts';
import { start } from './start.ts';
import { installTracer } from './tracing/tracer.ts';

hooks.accessibility = { computeAccessibleName, getRole };
// A frame's first document can keep the window of the empty one before it, in which all this has run already.
if (!('__sightlineDriver' in globalThis)) install();

function install(): void {
  let adapters: Adapter[] = [];
  // Where scripts may not run, the browser would log an error for each listener and timer.
  if (runsScripts()) {
    followClosedRoots();
    installUnobserved();
    start((client) => {
      installServices(client);
      adapters = client.adapters;
    });
    followBrowserUi();
  }
  installDriver();
  installTracer(() => adapters);
}
