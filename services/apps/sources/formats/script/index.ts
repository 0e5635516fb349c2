import { parseScript } from '../../syntax.ts';
import type { SourceFormat } from '../format.ts';

const EXTENSION = /\.[cm]?([jt]sx?)$/;

/** JavaScript and TypeScript, with or without JSX. */
export const script: SourceFormat = {
  matches: (file) => EXTENSION.test(file),
  isComponent: false,
  parse(file, text) {
    const language = EXTENSION.exec(file)?.[1] ?? 'js';
    return { programs: [parseScript(text, language)], blocks: [], styles: [], language };
  },
};
