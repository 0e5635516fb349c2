import { answerCalls } from '../../../../base/async/worker-calls.ts';
import { findCatcher, locateFrames } from './frames.ts';
import { describeFunctions } from './functions.ts';
import { findStaleHooks } from './hook-dependencies.ts';
import { loadScript, missingScripts } from './loaded-script.ts';
import { filesOf, placeProbe } from './probe-plan.ts';

const api = {
  missingScripts,
  loadScript,
  filesOf,
  placeProbe,
  describeFunctions,
  findStaleHooks,
  locateFrames,
  findCatcher,
};

export type TracingApi = typeof api;

answerCalls(api);
