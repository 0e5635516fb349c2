import { describe, expect, test } from 'vitest';
import { excerptOf } from '../../../../apps/sources/find-code.ts';
import { outline } from '../../../../apps/sources/outline.ts';
import { splice } from './splice.ts';

const MODULE = `import { memo, useCallback, useEffect } from 'react';

export const RATE = 0.2;
export async function* pages<T>(first: T): AsyncGenerator<T> {
  yield first;
}
const double = n => n * 2, point = () => ({ x: 1 });
export const Row = memo(function Inner({ id }: { id: string }) {
  const save = useCallback(async () => {
    await send(\`one
two \${id}\`);
  }, [id]);
  useEffect(() => save(), []);
  useEffect(function () {});
  return <li onClick={save}>é</li>;
}, (a, b) => a.id === b.id);
export class Cart extends Base {
  #items = [];
  constructor(private owner: string) { super(); }
  static async load() {}
  get size() { return this.#items.length; }
  add = (item) => this.#items.push(item);
  #clear() { super.clear(); }
}
export const slice = createSlice({
  name: 'cart',
  reducers: { add(state) {}, 'drop-all': function (state) {}, undo: (state) => {} },
});
Cart.prototype.total = function () { return 0; };
export default () => null;
`;

const COMPONENT = `<template>
  <template v-if="open"><b>{{ count }}</b></template>
</template>
<script lang="ts">
export default { name: 'Panel', methods: { close() { this.open = false; } } };
</script>
<script setup lang="ts">
const count = ref<number>(0);
watch(() => count.value, (value) => log(value));
const add = () => count.value++;
</script>
`;

const patched = (text: string, key: string, source: string, file = 'a.tsx') =>
  splice(file, text, { key, source }).text;

describe('what is read can be patched back unchanged', () => {
  test.each([
    ['a.tsx', MODULE],
    ['windows.tsx', `\uFEFF${MODULE.replaceAll('\n', '\r\n')}`],
    ['Panel.vue', COMPONENT],
    ['Windows.vue', COMPONENT.replaceAll('\n', '\r\n')],
  ])('%s', (file, text) => {
    const definitions = outline(file, text);
    expect(definitions.length).toBeGreaterThan(7);
    for (const definition of definitions)
      expect(patched(text, definition.key, excerptOf(text, definition).source, file), definition.key).toBe(
        text,
      );
  });
});

describe('a function takes the form of the one that it replaces', () => {
  test.each([
    [
      'export function f(a) { return a; }',
      'f',
      'async x => ({ x })',
      'export async function f(x) { return { x }; }',
    ],
    ['function f() {}', 'f', 'const g = <T,>(a: T): T => a;', 'function f<T,>(a: T): T { return a; }'],
    ['const f = () => 1;', 'f', 'function f(a) { return 2; }', 'const f = (a) => { return 2; };'],
    ['const o = { f() {} };', 'o.f', 'function* (a) { yield a; }', 'const o = { *f(a) { yield a; } };'],
    [
      'const o = { f: () => 1 };',
      'o.f',
      'f() { return this.a; },',
      'const o = { f: function () { return this.a; } };',
    ],
    ['class A { static async f() {} }', 'A.f', '() => 1', 'class A { static f() { return 1; } }'],
    ['const f = useCallback(() => 1, [a]);', 'f', '() => 2', 'const f = useCallback(() => 2, [a]);'],
    [
      'const f = useCallback(() => 1, [a]);',
      'f',
      'const f = useCallback(() => 2, [b])',
      'const f = useCallback(() => 2, [b]);',
    ],
    ['const N = 1;', 'N', '2 * 3', 'const N = 2 * 3;'],
    ['function f() {}', 'f', '// Why.\nfunction f() { a(); }; // Done.', 'function f() { a(); }'],
  ])('%s, %s, %s', (text, key, source, expected) => expect(patched(text, key, source)).toBe(expected));

  test("with the file's indentation and line endings", () => {
    expect(patched('function A() {\r\n  function f() {}\r\n}', 'A.f', 'function f() {\n  g();\n}')).toBe(
      'function A() {\r\n  function f() {\r\n    g();\r\n  }\r\n}',
    );
  });

  test('a template may come without its tags', () => {
    expect(patched('<template><a /></template>', 'template', '<b />', 'A.vue')).toBe(
      '<template>\n<b />\n</template>',
    );
  });
});

describe('refusals', () => {
  test.each([
    ['function f() {\n  return (;\n}', 'does not compile: Unexpected token (line 2 of source)'],
    ['function f() { let a; let a; }', "does not compile: Identifier 'a' has already been declared"],
    ['function f() { await g(); }', 'does not compile'],
    ['function f(a: number) {}', 'does not compile'],
    ['function f() {}\nfunction g() {}', 'one whole function'],
    ["import x from 'x';\nfunction f() {}", 'one whole function'],
    ['() => 1); steal(); (() => 2', 'one whole function'],
    ['', 'one whole function'],
    ['return 1', 'one whole function'],
    ['const f = 3', 'is a function, and source is not'],
  ])('%s', (source, cause) => expect(() => patched('function f() {}', 'f', source, 'a.js')).toThrow(cause));

  test('a value is not taken for a function that is assigned to a name', () => {
    expect(() => patched('const f = () => 1;', 'f', 'price * 2')).toThrow('is a function, and source is not');
  });
});
