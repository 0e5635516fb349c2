import { readFileSync } from 'node:fs';

/** Finds lines in the files of `e2e/apps/FOLDER`, so that a test's places follow edits to them. */
export function linesIn(folder: string) {
  const lineOf = (file: string, text: string): number => {
    const lines = readFileSync(new URL(`../apps/${folder}/${file}`, import.meta.url), 'utf8').split('\n');
    const index = lines.findIndex((line) => line.includes(text));
    if (index === -1) throw new Error(`${file} has no ${text}`);
    return index + 1;
  };
  return { lineOf, placeOf: (file: string, text: string) => `${file}:${lineOf(file, text)}` };
}
