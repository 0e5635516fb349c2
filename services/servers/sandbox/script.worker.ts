import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort } from 'node:worker_threads';
import { keepEventLoopTurning } from '../../base/async/background-thread.ts';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { createServices, type ServiceTable } from '../../remote/sdk/services.ts';
import { loadEngine } from './engine.ts';
import {
  type FromWorker,
  MAX_LOG_CHARACTERS,
  MAX_LOG_LINES,
  type Outcome,
  type ToWorker,
} from './protocol.ts';
import { Sandbox } from './sandbox.ts';

const MAX_TIMER_MS = 2 ** 31 - 1;

const post = (message: FromWorker): void => parentPort?.postMessage(message);
keepEventLoopTurning();
const engine = await loadEngine();
const waiting = new Map<number, (outcome: Outcome) => void>();
let lastId = 0;

async function callTool(set: string, tool: string, args: unknown): Promise<string> {
  const outcome = await new Promise<Outcome>((resolve) => {
    waiting.set(++lastId, resolve);
    post({ type: 'call', id: lastId, set, tool, argsJson: JSON.stringify(args ?? {}) });
  });
  if ('json' in outcome) return outcome.json;
  throw ToolError.fromJSON(outcome.failure);
}

const services: ServiceTable = createServices({
  ready: () => Promise.resolve(),
  call: async (...call) => JSON.parse(await callTool(...call)) as unknown,
});

const methodsByObject = {
  tools: [...resolveToolSet('all').keys()],
  ...Object.fromEntries(Object.entries(services).map(([name, methods]) => [name, Object.keys(methods)])),
};

async function request(path: string, args: unknown[]): Promise<string> {
  const [object = '', name = ''] = path.split('.');
  if (object === 'tools') return callTool('all', name, args[0] ?? {});
  if (object === 'sleep') {
    return sleep(Math.min(Math.max(Number(args[0]) || 0, 0), MAX_TIMER_MS), 'null');
  }
  const service = services[object] ?? {};
  const method = service[name];
  if (method) return JSON.stringify((await method(...(args as never[]))) ?? null);
  throw new ToolError(
    'UNKNOWN_TOOL',
    'There is no such method.',
    `${object} has ${Object.keys(service).join(', ')}.`,
  );
}

async function run(code: string, stop: Int32Array): Promise<void> {
  const logs = { lines: 0, characters: 0, dropped: 0 };
  const sandbox = new Sandbox(engine, {
    methodsByObject,
    request,
    isStopped: () => Atomics.load(stop, 0) !== 0,
    log(line) {
      const room = MAX_LOG_CHARACTERS - logs.characters;
      if (room <= 0 || logs.lines++ >= MAX_LOG_LINES) {
        logs.dropped++;
        return;
      }
      logs.characters += line.length;
      post({ type: 'log', line: clip(line, room) });
    },
  });
  const ending = await sandbox.run(code);
  const reusable = sandbox.endedCleanly && !engine.memory.grown;
  post({ type: 'end', ...ending, droppedLogs: logs.dropped, reusable });
  if (reusable) sandbox.dispose();
}

parentPort?.on('message', (message: ToWorker) => {
  if (message.type === 'run') void run(message.code, message.stop);
  else {
    waiting.get(message.id)?.(message.outcome);
    waiting.delete(message.id);
  }
});
post({ type: 'ready' });
