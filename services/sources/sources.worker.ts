import { answerCalls } from '../support/worker-calls.ts';
import { locate, mapStack } from './positions.ts';

const api = { locate, mapStack };

export type SourcesApi = typeof api;

answerCalls(api);
