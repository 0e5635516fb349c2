// Finds the functions that ran, from V8's precise coverage.
import type { DebugSession } from './debug-session.ts';
import type { RanFunction } from './worker/functions.ts';
import type { StaleHook } from './worker/hook-dependencies.ts';

export interface Coverage {
  functions: RanFunction[];
  staleHooks: StaleHook[];
  libraryFunctions: number;
}

export async function startCoverage({ cdp }: DebugSession): Promise<void> {
  await Promise.all([
    cdp.send('Profiler.enable'),
    cdp.send('Profiler.startPreciseCoverage', { callCount: true, detailed: false }),
  ]);
}

export function stopCoverage({ cdp }: DebugSession): void {
  cdp.post('Profiler.stopPreciseCoverage');
  cdp.post('Profiler.disable');
}

export async function takeCoverage({ cdp, scripts }: DebugSession): Promise<Coverage> {
  const { result } = await cdp.send('Profiler.takePreciseCoverage');
  const covered = result.flatMap(({ scriptId, functions: all }) => {
    const script = scripts.withId(scriptId);
    const functions = all.flatMap(({ functionName: name, ranges: [range] }) => {
      const isModuleBody = name === '' && range?.startOffset === 0;
      return range?.count && !isModuleBody
        ? { name, start: range.startOffset, end: range.endOffset, count: range.count }
        : [];
    });
    return script && functions.length > 0 ? { script, functions } : [];
  });
  const possible = covered.filter(({ script }) => !script.isLibrary);
  await scripts.load(possible.map(({ script }) => script));
  const described = await Promise.all(
    possible.map(({ script, functions }) => scripts.worker.call('describeFunctions', script.key, functions)),
  );
  const staleHooks = await Promise.all(
    possible.map(({ script, functions }) => scripts.worker.call('findStaleHooks', script.key, functions)),
  );
  const functions = described.flat().filter(({ isLibrary }) => !isLibrary);
  const inLibraries = covered
    .filter(({ script }) => script.isLibrary)
    .flatMap((library) => library.functions);
  return {
    functions,
    staleHooks: staleHooks.flat(),
    libraryFunctions: inLibraries.length + described.flat().length - functions.length,
  };
}
