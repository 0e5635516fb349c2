import { answerCalls } from '../../base/async/worker-calls.ts';
import { elementsApi } from './elements/api.ts';
import { locate, mapStack } from './positions.ts';

const api = { locate, mapStack, ...elementsApi };

export type SourcesApi = typeof api;

answerCalls(api);
