import { statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isInside, realPathOf } from '../../base/files/real-path.ts';
import type { Entry } from './entries.ts';

/** Libraries and a bundler's output are not the app's source. */
const NOT_SOURCE = /(?:^|[/\\])(?:node_modules|site-packages|\.next|\.nuxt|\.svelte-kit)[/\\]/;
/** A code frame's heading, as Vite prints it for a file that does not compile. */
const NAMED_FILE = /^\s*File: (\S.*)$/;
const MAX_FRAMES = 30;

/** Finds where in the app's source the errors of one command were thrown. */
export class ErrorPlaces {
  readonly #folder: string;
  readonly #project: string;
  readonly #names = new Map<string, string | undefined>();

  constructor(folder: string, project: string) {
    this.#folder = folder;
    this.#project = realPathOf(project);
  }

  /** Returns `path:line` for the innermost frame that is in a file of the app. */
  of({ text, frames }: Entry): string | undefined {
    const named = text.flatMap((line) => NAMED_FILE.exec(line)?.[1] ?? []);
    for (const frame of [...named, ...frames].slice(0, MAX_FRAMES)) {
      const [, path, line] = parseFrame(frame) ?? [];
      if (path === undefined || NOT_SOURCE.test(path)) continue;
      // Nuxt puts the function's name before the path, with no brackets.
      if (!this.#names.has(path))
        this.#names.set(path, this.#nameOf(path) ?? this.#nameOf(path.replace(/^\S+ /, '')));
      const name = this.#names.get(path);
      if (name) return `${name}:${line}`;
    }
    return undefined;
  }

  /** The path is a server's text, so the disk is asked only about paths in the project or the command's folder. */
  #nameOf(printed: string): string | undefined {
    const roots = [this.#project, this.#folder];
    try {
      const path = printed.startsWith('file:') ? fileURLToPath(printed) : printed.replace(/\?[^?]*$/, '');
      // Vite prints some paths from the root that it serves, with a leading slash.
      for (const file of [resolve(this.#folder, path), join(this.#folder, path)]) {
        const root = roots.find((folder) => isInside(folder, file));
        if (root && statSync(file, { throwIfNoEntry: false })?.isFile())
          return relative(root, file).replaceAll(sep, '/');
      }
    } catch {
      // The text is not a path on this system.
    }
    return undefined;
  }
}

function parseFrame(frame: string): RegExpExecArray | null {
  if (frame.startsWith('File "')) return /^File "([^"]+)", line (\d+)/.exec(frame);
  // A path can hold brackets, as in `app/(shop)/page.js`, so the first opening one after a space counts.
  const location = frame.endsWith(')')
    ? frame.slice(frame.indexOf(' (') + 2, -1)
    : frame.replace(/^at (?:async )?/, '');
  return /^(.+):(\d+):\d+$/.exec(location);
}
