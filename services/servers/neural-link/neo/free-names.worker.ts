import { createRequire } from 'node:module';
import { parse } from '@babel/parser';
import { answerCalls } from '../../../base/async/worker-calls.ts';

const { default: traverse } = createRequire(import.meta.url)(
  '@babel/traverse',
) as typeof import('@babel/traverse');

const functions = {
  /** The names that an expression uses and does not declare. */
  freeNames(expression: string): string[] {
    const names = new Set<string>();
    traverse(parse(`(${expression})`), {
      ReferencedIdentifier({ node: { name }, scope }) {
        if (!scope.hasBinding(name)) names.add(name);
      },
    });
    return [...names];
  },
};

export type FreeNamesApi = typeof functions;

answerCalls(functions);
