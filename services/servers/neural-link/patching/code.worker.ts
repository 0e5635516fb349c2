import { findClass, findMethod } from '../../../apps/sources/find-code.ts';
import { answerCalls } from '../../../base/async/worker-calls.ts';
import { splice, spliceAll, transplant } from './code/splice.ts';
import { graphOf, restamp, unusedExportsOf } from './dev-servers/vite/graph.ts';
import { rebuild } from './dev-servers/vite/rebuild.ts';
import { changesTemplateOnly } from './dev-servers/vite/units.ts';

const api = {
  findClass,
  findMethod,
  splice,
  spliceAll,
  transplant,
  graphOf,
  unusedExportsOf,
  restamp,
  rebuild,
  changesTemplateOnly,
};

export type CodeApi = typeof api;

answerCalls(api);
