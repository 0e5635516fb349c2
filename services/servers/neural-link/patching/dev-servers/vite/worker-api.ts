import { graphOf, restamp, unusedExportsOf } from './graph.ts';
import { rebuild } from './rebuild.ts';
import { changesTemplateOnly } from './units.ts';

export const viteWorkerApi = { graphOf, unusedExportsOf, restamp, rebuild, changesTemplateOnly };
