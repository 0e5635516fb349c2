import { findClass, findMethod } from '../../../apps/sources/find-code.ts';
import { answerCalls } from '../../../base/async/worker-calls.ts';
import { splice, spliceAll, transplant } from './code/splice.ts';
import { graphOf, restamp, unusedExportsOf } from './tab/graph.ts';
import { rebuild } from './tab/rebuild.ts';
import { changesTemplateOnly } from './tab/units.ts';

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
