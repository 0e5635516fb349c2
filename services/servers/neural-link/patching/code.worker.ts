import { findClass, findMethod } from '../../../apps/sources/find-code.ts';
import { findFile } from '../../../apps/sources/find-file.ts';
import { formatOf } from '../../../apps/sources/formats/index.ts';
import { answerCalls } from '../../../base/async/worker-calls.ts';
import { bundledFilesOf } from './check/bundled-files.ts';
import { splice, spliceAll, transplant } from './code/splice.ts';
import { devServerWorkerApi } from './dev-servers/worker-api.ts';

const needsCompiler = (file: string): boolean => formatOf(file).needsCompiler === true;

const api = {
  needsCompiler,
  findClass,
  findMethod,
  findFile,
  bundledFilesOf,
  splice,
  spliceAll,
  transplant,
  ...devServerWorkerApi,
};

export type CodeApi = typeof api;

answerCalls(api);
