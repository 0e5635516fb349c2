// The searches and reads with which an agent gets from what it has been told to the text that it must change.
import { readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { AppCopy } from '../../e2e/apps/proving/bugs/app-copy.ts';
import type { Bug } from '../../e2e/apps/proving/bugs/bug.ts';
import { countTokens } from '../support/tokens.ts';
import type { Exchange } from './solver.ts';

const LINES_AROUND = 15;
const MAX_CALLS = 6;

interface Route {
  exchanges: Exchange[];
  tokens: number;
}

/** The route of the fewest calls, and among those of the fewest tokens. Every tool's replies get the same rules. */
export function shortestRoute(bug: Bug, app: AppCopy, replies: string[]): Exchange[] {
  const told = [bug.complaint, ...replies].join('\n');
  const files = readdirSync(join(app.root, 'src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.\w+$/.test(file))
    .map((file) => `src/${file.replaceAll('\\', '/')}`)
    .sort();

  const read = (file: string, line?: number): Exchange => {
    const lines = app.read(file).split('\n');
    const part = line ? lines.slice(Math.max(0, line - 1 - LINES_AROUND), line + LINES_AROUND) : lines;
    return { tool: 'read', args: { file, line }, reply: part.join('\n') };
  };
  const search = (text: string): Exchange => {
    const hits = files.flatMap((file) =>
      app
        .read(file)
        .split('\n')
        .flatMap((line, index) => (line.includes(text) ? `${file}:${index + 1}:${line}` : [])),
    );
    return { tool: 'search', args: { text }, reply: hits.join('\n') };
  };

  /** A file can be read once a reply names it, by a place or by an import. */
  const callsAfter = (text: string, readFile?: string): Exchange[] => {
    const places = [...text.matchAll(/(src\/[\w/.-]+\.\w+)(?::(\d+))?/g)].map(([, file = '', line]) => ({
      file,
      line: Number(line) || undefined,
    }));
    const imports = readFile ? [...text.matchAll(/'(\.[\w/.-]+)'/g)] : [];
    const imported = imports.map(([, path = '']) => posix.join(posix.dirname(readFile ?? ''), path));
    const whole = new Set([...places.map(({ file }) => file), ...imported]);
    return [
      ...places
        .filter(({ file, line }) => line && files.includes(file))
        .map(({ file, line }) => read(file, line)),
      ...[...whole].filter((file) => files.includes(file)).map((file) => read(file)),
      ...bug.searches.filter((words) => squeezed(text).includes(squeezed(words))).map(search),
    ];
  };

  const fileOf = ({ args }: Exchange): string | undefined => (args as { file?: string }).file;
  const seen = new Set<string>();
  let routes: Route[] = [{ exchanges: [], tokens: 0 }];
  for (let calls = 1; calls <= MAX_CALLS; calls++) {
    routes = routes
      .flatMap(({ exchanges, tokens }) => {
        const last = exchanges.at(-1);
        return (last ? callsAfter(last.reply, fileOf(last)) : callsAfter(told))
          .filter(({ args }) => !seen.has(JSON.stringify(args)))
          .map((next) => ({ exchanges: [...exchanges, next], tokens: tokens + countTokens(next.reply) }));
      })
      .sort((first, second) => first.tokens - second.tokens)
      .filter(({ exchanges }) => {
        const call = JSON.stringify(exchanges.at(-1)?.args);
        return !seen.has(call) && seen.add(call);
      });
    const found = routes.find(({ exchanges }) =>
      exchanges.some((one) => fileOf(one) === bug.patch.file && one.reply.includes(bug.patch.newText)),
    );
    if (found) return found.exchanges;
  }
  throw new Error(`No ${MAX_CALLS} searches and reads lead to the fault.`);
}

/** An agent tries a phrase in any case, and also as an identifier. */
const squeezed = (text: string): string => text.toLowerCase().replaceAll(' ', '');
