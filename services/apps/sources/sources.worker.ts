import { answerCalls } from '../../base/async/worker-calls.ts';
import { locate, mapStack } from './positions.ts';

const api = { locate, mapStack };

export type SourcesApi = typeof api;

answerCalls(api);
