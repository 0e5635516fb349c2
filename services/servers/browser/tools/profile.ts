import { once } from 'node:events';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import { ToolError } from '../../../base/tool-error.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import type { BrowserDependencies } from '../dependencies.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { actOn, previewOf } from './actions.ts';
import { go } from './navigation.ts';
import { inTurn } from './visit.ts';

const KEPT_TRACES = 10;
const LISTED_FUNCTIONS = 8;
const CATEGORIES = [
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'disabled-by-default-devtools.timeline.frame',
  'disabled-by-default-v8.cpu_profiler',
  'blink.user_timing',
  'loading',
  'v8.execute',
];

export function profileTool(
  { home }: BrowserDependencies,
  pages: Pages,
): Handlers<'browser'>['profile_page'] {
  let isTracing = false;
  return {
    preview: ({ target }) => previewOf('Profile', target),
    run: (args, call) =>
      inTurn(pages, args, call, async (visit) => {
        const { page, targets, input } = visit;
        const { cdp, health } = page;
        const found = args.target && (await targets.findOne(args.target));
        if (isTracing)
          throw new ToolError('CONFLICT', 'Another page is being profiled.', 'Try again in a moment.');
        isTracing = true;
        const startedAt = Date.now();
        try {
          const traceConfig = { includedCategories: CATEGORIES, excludedCategories: ['*'] };
          await health.bound(cdp.send('Tracing.start', { transferMode: 'ReturnAsStream', traceConfig }));
          await health.bound(Promise.all([cdp.send('Profiler.enable'), cdp.send('Profiler.start')]));
          if (found) await actOn(visit, call, found, () => input.click(found));
          else if (args.durationMs === undefined) await go(page, call, 'reload');
          await sleep(args.durationMs ?? 0, undefined, { signal: call.signal });
          const main = page.frames.requireMain();
          await main.call('drawn');
          const { profile } = await health.bound(cdp.send('Profiler.stop'));
          const { vitals, longTasks } = await main.call('readVitals', startedAt);
          const totalMs = Math.round(longTasks.reduce((sum, ms) => sum + ms, 0));
          return {
            vitals,
            longTasks: { count: longTasks.length, totalMs, longestMs: Math.round(Math.max(0, ...longTasks)) },
            traceFile: await saveTrace(page, join(home, 'traces')),
            functions: await costliest(page, profile),
          };
        } finally {
          cdp.post('Profiler.disable');
          cdp.post('Tracing.end');
          isTracing = false;
        }
      }),
  };
}

async function saveTrace({ cdp, health, id }: Page, folder: string): Promise<string> {
  const complete = once(cdp, 'Tracing.tracingComplete') as Promise<[Protocol.Tracing.TracingCompleteEvent]>;
  await cdp.send('Tracing.end');
  const [{ stream: handle = '' }] = await health.bound(complete, 20_000);
  async function* chunks(): AsyncGenerator<Buffer> {
    for (let isOver = false; !isOver;) {
      const { data, eof, base64Encoded } = await cdp.send('IO.read', { handle, size: 1024 * 1024 });
      yield Buffer.from(data, base64Encoded ? 'base64' : 'utf8');
      isOver = eof;
    }
  }
  await mkdir(folder, { recursive: true });
  const file = join(folder, `${new Date().toISOString().replaceAll(':', '-')}-${id}.json`);
  await writeFile(file, chunks(), { mode: 0o600 }).finally(() => cdp.post('IO.close', { handle }));
  for (const old of (await readdir(folder)).sort().slice(0, -KEPT_TRACES))
    await rm(join(folder, old), { force: true });
  return file;
}

/** Ranks the page's own functions by their self time, including the built-ins that they called. */
async function costliest(
  { context, url, id }: Page,
  { nodes, samples = [], timeDeltas = [] }: Protocol.Profiler.Profile,
) {
  const owners = new Map<number, Protocol.Runtime.CallFrame | undefined>();
  for (const { id: nodeId, callFrame, children = [] } of nodes) {
    if (callFrame.url) owners.set(nodeId, callFrame.url.startsWith('http') ? callFrame : undefined);
    for (const child of children) owners.set(child, owners.get(nodeId));
  }
  const costs = new Map<string, { frame: Protocol.Runtime.CallFrame; microseconds: number }>();
  samples.forEach((nodeId, index) => {
    const frame = owners.get(nodeId);
    if (!frame) return;
    const key = `${frame.url}:${frame.lineNumber}:${frame.columnNumber}`;
    costs.set(key, {
      frame,
      microseconds: (costs.get(key)?.microseconds ?? 0) + (timeDeltas[index + 1] ?? 0),
    });
  });
  const top = [...costs.values()].sort((a, b) => b.microseconds - a.microseconds).slice(0, LISTED_FUNCTIONS);
  const positions = top.map(({ frame }) => ({
    url: frame.url,
    line: frame.lineNumber + 1,
    column: frame.columnNumber + 1,
  }));
  const originals = await context.sources.locate({ url, pageId: id }, positions);
  return top.map(({ frame, microseconds }, index) => ({
    name: frame.functionName || '(anonymous)',
    selfMs: Math.round(microseconds / 100) / 10,
    source: `${originals[index]?.file ?? frame.url}:${originals[index]?.line ?? frame.lineNumber + 1}`,
  }));
}
