import { stripVTControlCharacters } from 'node:util';
import { head } from '../../../base/text/text.ts';

const MAX_READ = 4000;

export interface BuildError {
  message: string;
  file?: string;
  line?: number;
}

/** Picks the cause and its place out of a bundler's report, which starts with the file and also quotes the code. */
export function readBuildError(report: string): BuildError {
  const text = stripVTControlCharacters(head(report, MAX_READ)).trim();
  const [first = '', ...rest] = text.split('\n');
  const [, file, namedLine] = /^(?:File: )?(\S.*\.\w+)(?::(\d+)(?::\d+)?)?$/.exec(first) ?? [];
  // SWC's own frame, such as `╭─[9:3]`, has the real line where the heading has line 1.
  const line = /[-─]\[[^\]\n]*?(?<!\d)(\d+):\d+\]/.exec(text)?.[1] ?? namedLine;
  const message = (file ? rest : [first])
    .map((each) => each.replace(/^(?:[\s×│├╰─▶]|x |Error:)+/, '').trim())
    .find((each) => each !== '' && !each.startsWith('Module build failed'));
  return { message: message ?? first, file, line: line ? Number(line) : undefined };
}
