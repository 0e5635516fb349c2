import { graphOf, restamp, unusedExportsOf } from './graph.ts';
import { inspectModule } from './inspect-module.ts';
import { rebuild } from './rebuild.ts';
import { changedParts } from './units.ts';

export const viteWorkerApi = { graphOf, unusedExportsOf, restamp, rebuild, changedParts, inspectModule };
