// The client from its sources, so that a benchmark can watch components without the rest of an action.
import { hooks } from '../../../client/page/hooks.ts';
import { start } from '../../../client/start.ts';

start();
globalThis.watchChanges = hooks.watchChanges;
