// Puts the effects of an action into lines that a person can read.
import type { Result } from '../../../services/core/catalog/operations.ts';
import type { Line } from '../../ui/LineList.tsx';

export type Effects = Partial<Result<'browser', 'perform'>>;

const join = (...parts: unknown[]): string => parts.filter(Boolean).join(' ');
const print = (value: unknown): string => (value === undefined ? '(not set)' : JSON.stringify(value));
const times = (count = 1): string => (count > 1 ? `×${count}` : '');
const marked = (mark: string, texts: string[] = [], tone?: Line['tone']): Line[] =>
  texts.map((text) => ({ mark, text, tone }));

export function changeLines({
  dom = {},
  navigated,
  dialog,
  popups = [],
  browser,
  downloads = [],
  pending,
}: Effects): Line[] {
  const { changed = [], rows = [] } = dom;
  return [
    ...marked('Went to', navigated && [navigated.url]),
    ...marked('Asked', dialog && [dialog.message]),
    ...marked('Opened', [...(dom.opened ?? []), ...popups.map(({ url }) => url)]),
    ...marked('Closed', dom.closed),
    ...marked('Appeared', dom.added, 'ok'),
    ...marked(
      'Changed',
      changed.map((change) => join(change.from, '→', change.to, change.in && `(in ${change.in})`)),
      'accent',
    ),
    ...marked(
      'Rows',
      rows.map((list) => `${list.in}: ${list.change}. ${list.first.join('; ')}`),
      'accent',
    ),
    ...marked('Moved', dom.moved),
    ...marked('State', dom.states),
    ...marked('Went away', dom.removed, 'danger'),
    ...marked('Focus', dom.focus === undefined ? [] : [dom.focus]),
    ...marked('Browser', browser),
    ...marked(
      'Downloaded',
      downloads.map(({ name, failure }) => join(name, failure)),
    ),
    ...marked('Still going', pending, 'warn'),
    ...marked(
      'And',
      dom.more?.split('. ', 1).filter((count) => /^\d/.test(count)),
    ),
  ];
}

export function requestLines({ requests = [] }: Effects): Line[] {
  return requests.map(({ method, url, status, failure }) => ({
    mark: String(status ?? failure ?? 'pending'),
    text: `${method} ${url}`,
    tone: failure !== undefined || (status ?? 0) >= 400 ? 'danger' : 'neutral',
  }));
}

export function errorLines({ errors = [], trace }: Effects): Line[] {
  const thrown = errors.map(({ message, file, line, component, count }) =>
    join(message, file && `${file}:${line ?? 1}`, component && `in ${component}`, times(count)),
  );
  const caught = (trace?.caught ?? []).map(({ message, at, caughtAt, count }) =>
    join(message, at, caughtAt && `caught at ${caughtAt}`, times(count)),
  );
  const warnings = (trace?.warnings ?? []).map(({ message, at }) => join(message, at));
  return [
    ...marked('Error', thrown, 'danger'),
    ...marked('Caught', caught, 'warn'),
    ...marked('Warning', warnings, 'warn'),
  ];
}

export function writeLines({ trace }: Effects): Line[] {
  return (trace?.writes ?? []).map(({ path, before, after, action, note, at, via, count, ...write }) => ({
    mark: join(write.in, path),
    text: join(
      action,
      (before !== undefined || after !== undefined) && `${print(before)} → ${print(after)}`,
      note,
      at,
      via && `via ${via}`,
      times(count),
    ),
    tone: 'teal',
  }));
}

export function probeLines({ probes = [] }: Effects): Line[] {
  return probes.flatMap(({ file, line, hits, problem }) => [
    { text: join(`${file}:${line}`, problem ?? (hits.length === 0 && 'was not reached')) },
    ...marked('  hit', hits.map(print)),
  ]);
}
