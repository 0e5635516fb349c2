import { join, parse } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '../../../testing/host.ts';
import { projectRoot } from './project-root.ts';

test('neither a root folder nor a missing one is a project', () => {
  const folder = tempFolder();
  expect(projectRoot(join(folder, '.'))).toBe(folder);
  expect(() => projectRoot(parse(folder).root)).toThrow('is a root folder');
  expect(() => projectRoot(join(folder, 'missing'))).toThrow('is not a folder');
});
