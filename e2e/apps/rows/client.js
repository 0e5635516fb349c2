// The client from its sources, so that a benchmark can watch components without the rest of an action.
import { hooks } from '../../../client/page/hooks.ts';
import { installServices } from '../../../client/services/services.ts';
import { start } from '../../../client/start.ts';

start(installServices);
globalThis.watchChanges = hooks.watchChanges;
