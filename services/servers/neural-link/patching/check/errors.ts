import { readFile } from 'node:fs/promises';
import { isAbsolute } from 'node:path';
import type { CodeFailure } from '../../../../../client/patching/protocol.ts';
import type { AppSession } from '../../../../apps/bridge/app-session.ts';
import { pageOf, type Sources } from '../../../../apps/sources/sources.ts';
import { clip, lineAt } from '../../../../base/text/text.ts';
import { readBuildError } from '../build-error.ts';
import type { ModuleStatus } from '../dev-servers/dev-server.ts';
import { isUncaught } from '../page-errors.ts';
import { findInProject } from '../project-file.ts';
import type { AppView, Snapshot } from './app-view.ts';
import type { PageState } from './code-state.ts';
import type { DatedFile } from './page-files.ts';

const MAX_ERRORS = 5;
const MAX_MESSAGE_LENGTH = 300;

/** What the engine throws for a mistake in code. A request that fails is a TypeError too, and is left out. */
const MISTAKE = /\b(?:Type|Reference|Syntax|Range)Error: (?!Failed to fetch|NetworkError|Load failed)/;

export interface AppError {
  message: string;
  /** `path:line`, or only the path if the line is not known. Absent if the error could not be placed. */
  source?: string;
}

export function hasBuildFailed({ bundler, compileError }: PageState): boolean {
  return bundler !== undefined && compileError !== undefined;
}

/** The errors that show broken code, as opposed to those that an app logs in its normal work. */
export function faultsIn({ errors }: PageState): CodeFailure[] {
  // A framework logs what it catches while it renders or updates, so that is not marked as uncaught.
  return errors.filter(
    (error) =>
      error.module !== undefined ||
      isUncaught(error) ||
      (error.stack !== undefined && MISTAKE.test(error.message)),
  );
}

export function compileError(
  view: AppView,
  file: DatedFile,
  status: ModuleStatus & { is: 'broken' },
  state: PageState,
): AppError {
  // Nuxt answers a request for a module that does not compile with no more than a status.
  const reported = reportedErrors(view, state).find(({ source }) =>
    source?.startsWith(`${view.nameOf(file.path)}:`),
  );
  if (reported && status.line === undefined) return reported;
  const name = view.nameOf(status.path && isAbsolute(status.path) ? status.path : file.path);
  return { message: status.message, source: status.line ? `${name}:${status.line}` : name };
}

/** The compile error that the dev server has sent to the page, if any. */
export function reportedErrors(view: AppView, state: PageState): AppError[] {
  if (state.compileError === undefined) return [];
  const { message, file, line } = readBuildError(state.compileError);
  const path = file && findInProject(view.project, file, isAbsolute(file) ? file : undefined);
  const name = path ? view.nameOf(path) : file;
  return [{ message, source: name && line ? `${name}:${line}` : name }];
}

export async function runTimeErrors(
  sources: Sources,
  session: AppSession,
  view: AppView,
  { state, files }: Snapshot,
): Promise<AppError[]> {
  return Promise.all(
    faultsIn(state).map(async ({ message, stack, module }) => {
      const { origin } = stack ? await sources.mapStack(pageOf(session), stack) : {};
      const path = files.find(({ name }) => name === origin?.file)?.path;
      const source = origin
        ? `${path ? view.nameOf(path) : origin.file}:${origin.line}`
        : await placeWithoutStack(message, module, view, files);
      // The dev server's client puts its own name in front, and React adds advice below.
      return {
        message: message
          .replace(/^(?:\[\w+\] |Uncaught (?:\(in promise\) )?)/, '')
          .split('\n', 1)
          .join(),
        source,
      };
    }),
  );
}

/** An import of a name that a module does not export fails before any code runs, so it has no stack. */
async function placeWithoutStack(
  message: string,
  module: string | undefined,
  view: AppView,
  files: DatedFile[],
): Promise<string | undefined> {
  const name = /export named:? '?([\w$]+)/.exec(message)?.[1];
  const newestFirst = name ? files.toSorted((a, b) => b.changedAt - a.changedAt) : [];
  for (const { path } of newestFirst) {
    const text = await readFile(path, 'utf8').catch(() => '');
    const clause = [...text.matchAll(/\bimport\s[^'"]{1,2000}/g)].find(([one]) =>
      one.split(/[\s,{}]+/).includes(name ?? ''),
    );
    if (clause) return `${view.nameOf(path)}:${lineAt(text, clause.index)}`;
  }
  const file = files.find(
    (one) => module !== undefined && `/${one.name}`.endsWith(module.replace(/\?.*/, '')),
  );
  return file && view.nameOf(file.path);
}

/** One mistake is often logged several times, by the engine, the framework and the dev server. */
export function distinct(errors: AppError[]): { errors: AppError[]; more: number } {
  const all = [...new Map(errors.map((error) => [`${error.source ?? ''} ${error.message}`, error])).values()];
  return {
    errors: all
      .slice(0, MAX_ERRORS)
      .map((error) => ({ ...error, message: clip(error.message, MAX_MESSAGE_LENGTH) })),
    more: Math.max(0, all.length - MAX_ERRORS),
  };
}
