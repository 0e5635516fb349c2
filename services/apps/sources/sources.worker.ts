import { answerCalls } from '../../base/async/worker-calls.ts';
import { elementsApi } from './elements/api.ts';
import { pinnedMapOf, pinScripts, unpinScripts } from './pins.ts';
import { locate, mapStack } from './positions.ts';

const api = { locate, mapStack, pinScripts, unpinScripts, pinnedMapOf, ...elementsApi };

export type SourcesApi = typeof api;

answerCalls(api);
