import { readFileSync, writeFileSync } from 'node:fs';
import type { FullResult, Reporter, Suite } from '@playwright/test/reporter';

const MANUAL = new URL('../../docs/frameworks.md', import.meta.url);
const TABLE = /(?<=<!-- table -->\n)[^]*(?=<!-- \/table -->)/;

/** Writes a row for each shared test and a column for each stack. A run with a failure leaves the manual alone. */
export default class TableReporter implements Reporter {
  #suite: Suite;

  onBegin(_, suite: Suite) {
    this.#suite = suite;
  }

  onEnd({ status }: FullResult) {
    if (status !== 'passed') return;
    const stacks = this.#suite.suites.flatMap((project) => project.suites).flatMap((file) => file.suites);
    const [longest] = stacks.toSorted((first, second) => second.tests.length - first.tests.length);
    const titles = new Set([longest, ...stacks].flatMap(({ tests }) => tests.map(({ title }) => title)));
    const cellOf = (stack: Suite, row: string) => {
      const test = stack.tests.find(({ title }) => title === row);
      return test
        ? (test.results[0].annotations.find(({ type }) => type === 'cell')?.description ?? 'Yes')
        : '–';
    };
    const rows = [
      ['', ...stacks.map(({ title }) => title)],
      ['-', ...stacks.map(() => '-')],
      ...[...titles].map((row) => [row, ...stacks.map((stack) => cellOf(stack, row))]),
    ];
    const table = rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
    writeFileSync(MANUAL, readFileSync(MANUAL, 'utf8').replace(TABLE, `\n${table}\n\n`));
  }
}
