import type { ConsoleLevel } from '../protocol.ts';
import { isFunction, isObject } from '../values/kinds.ts';
import { peek, unwrapByAdapters } from '../values/peek.ts';
import { unproxied } from '../values/proxies.ts';
import { Serializer } from '../values/serialize.ts';
import { sourceText } from '../values/types.ts';
import type { Client } from './client.ts';
import { attempt } from './errors.ts';
import { realDate } from './scheduling.ts';

const LEVELS = { log: 'log', debug: 'log', info: 'info', warn: 'warn', error: 'error' } as const;
const LOGGED_VALUE = { depth: 3, items: 10, text: 300 };
const INPUT_EVENTS = ['click', 'input', 'change', 'submit', 'keydown'];
const MAX_CALLERS = 5;
const MAX_MESSAGE_LENGTH = 10_000;

/** Passes on what the page logs, and the errors that it does not catch. */
export function captureConsole(client: Client): void {
  let lastInput: { event: Event; target?: EventTarget } | undefined;
  for (const type of INPUT_EVENTS) {
    addEventListener(type, (event) => (lastInput = { event, target: event.composedPath()[0] }), true);
  }
  /** An error while an event is on its way comes from a handler of the component that was aimed at. */
  const blameHandler = (logged: unknown[]): string | undefined => {
    const { event, target } = lastInput ?? {};
    const isHandling = event?.eventPhase && logged.some((value) => value instanceof Error);
    return isHandling && target instanceof Element ? client.components.ownerOf(target)?.name : undefined;
  };

  const capture = (type: ConsoleLevel, given: unknown[], prefix = '', logger?: object): void => {
    const logged = given.map((value) => unproxied(attempt(() => unwrapByAdapters(value)) ?? value));
    attempt(() => {
      const isProblem = type === 'error' || type === 'warn';
      const blamed = isProblem ? client.adapters : [];
      const stack = logged.find((value) => value instanceof Error)?.stack;
      client.log({
        type,
        message: clipped(prefix + format(logged)),
        timestamp: realDate(),
        stack,
        callStack: isProblem && !stack && logger ? callersOf(logger) : undefined,
        component:
          blamed.map((adapter) => attempt(() => adapter.blame?.(logged))).find(Boolean) ??
          blameHandler(logged),
      });
    });
  };

  for (const method of Object.keys(LEVELS) as (keyof typeof LEVELS)[]) {
    const original = console[method].bind(console);
    const logger = (...logged: unknown[]): void => {
      capture(LEVELS[method], logged, '', logger);
      original(...logged);
    };
    console[method] = logger;
  }
  addEventListener('error', ({ error, message }) => capture('error', [error ?? message], 'Uncaught '));
  addEventListener('unhandledrejection', ({ reason }) =>
    capture('error', [reason], 'Uncaught (in promise) '),
  );
}

/** The frames that led to a function, without the client's own. */
function callersOf(callee: object): string | undefined {
  const holder: { stack?: string } = {};
  (Error as { captureStackTrace?(target: object, above: object): void }).captureStackTrace?.(holder, callee);
  return holder.stack
    ?.replace(/^Error\n/, '')
    .split('\n', MAX_CALLERS)
    .join('\n');
}

function clipped(message: string): string {
  const excess = message.length - MAX_MESSAGE_LENGTH;
  return excess > 0 ? `${message.slice(0, MAX_MESSAGE_LENGTH)}… (${excess} more characters)` : message;
}

function format([first, ...rest]: unknown[]): string {
  const fill = (specifier: string): string => {
    if (rest.length === 0) return specifier;
    const value = rest.shift();
    return specifier === '%c' ? '' : show(value);
  };
  const head = typeof first === 'string' ? first.replace(/%[sdifoOc]/g, fill) : show(first);
  return [head, ...rest.map(show)].join(' ');
}

function show(value: unknown): string {
  if (value instanceof Error) {
    const parts = ['name', 'message'].map((key) => peek(value, key));
    return parts.filter((part) => typeof part === 'string' && part !== '').join(': ');
  }
  if (isFunction(value)) return sourceText(value);
  if (!isObject(value)) return String(value);
  return (
    attempt(() => JSON.stringify(new Serializer(LOGGED_VALUE, 50_000).show(value))) ?? '[a large object]'
  );
}
