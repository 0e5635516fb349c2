import { findClass, findMethod } from '../../../apps/sources/find-code.ts';
import { answerCalls } from '../../../base/async/worker-calls.ts';
import { splice, spliceAll, transplant } from './code/splice.ts';
import { devServerWorkerApi } from './dev-servers/worker-api.ts';

const api = {
  findClass,
  findMethod,
  splice,
  spliceAll,
  transplant,
  ...devServerWorkerApi,
};

export type CodeApi = typeof api;

answerCalls(api);
