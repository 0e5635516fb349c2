import * as t from '@babel/types';
import {
  type BindingMetadata,
  compileTemplate,
  parse as parseComponent,
  walkIdentifiers,
} from '@vue/compiler-sfc';
import { transform } from 'sucrase';
import { parseFile } from '../../../../../apps/sources/formats/index.ts';
import { wordOf } from '../../../../../apps/sources/outline.ts';
import { applyEdits, type Edit, outermost, rangeOf } from '../../../../../apps/sources/syntax.ts';
import { lineAt } from '../../../../../base/text/text.ts';
import { needsPlugin } from './needs-plugin.ts';

const MARK = '__sightline_unit__';

/** The module that compiled code will stand in. */
export interface Surroundings {
  file: string;
  /** The patched file. */
  text: string;
  code: string;
  program: t.Program;
  /** An expression for the exports of one of the app's libraries, which the module then imports. */
  library(name: RegExp): string;
}

/** Strips types and compiles JSX. Each line stays where it was. */
export function compileCode(node: t.Node, around: Surroundings): string {
  const { file, text, code } = around;
  const { language, programs } = parseFile(file, text);
  const { start, end } = rangeOf(node);
  const edits = referenceEdits(node, programs, code);
  const source = applyEdits(text.slice(0, end), edits).slice(start);

  const [open, close] = t.isObjectMethod(node)
    ? ['({', '})']
    : t.isMethod(node)
      ? ['(class{', '})']
      : ['(', ')'];
  const padding = '\n'.repeat(lineAt(text, start) - 1);
  const compiled = stripped(`${padding}${MARK}${open}${source}${close}`, language);
  const fileName = /\b_jsxFileName\b/.test(code) ? '_jsxFileName' : JSON.stringify(file);
  return compiled
    .slice(compiled.indexOf(MARK) + MARK.length + open.length, -close.length)
    .replace(/\b_(jsxDEV|Fragment)\b/g, (_, name: string) => `${around.library(/jsx-dev-runtime/)}.${name}`)
    .replace(/\b_createElement\b/g, () => `${around.library(/\/react\.js/)}.createElement`)
    .replaceAll('_jsxFileName', () => fileName);
}

/** A render function in place of the one that Vite's Vue plugin declares. */
export function compileRender(around: Surroundings): string {
  const { file, text, code, program } = around;
  const { template, styles, slotted } = parseComponent(text, { sourceMap: false }).descriptor;
  if (!template || template.lang) throw needsPlugin('the template is not written in HTML');
  const { language } = parseFile(file, text);
  const { code: module } = compileTemplate({
    id: /__hmrId = "([^"]+)"/.exec(code)?.[1] ?? file,
    filename: file,
    source: template.content,
    scoped: styles.some(({ scoped }) => scoped),
    slotted,
    compilerOptions: {
      bindingMetadata: setupBindings(program),
      expressionPlugins: language.startsWith('ts') ? ['typescript'] : [],
    },
  });

  const body = stripped(module, language)
    .replace(
      /^import \{(.*)\} from "vue"/m,
      (_, names: string) => `const {${names.replaceAll(' as ', ': ')}} = ${around.library(/\/vue[._]/)};`,
    )
    // The served module has its own imports of the template's images, under the same names.
    .replace(/^import (\w+) from .*/gm, (_, name: string) => {
      if (!code.includes(`import ${name} `)) throw needsPlugin('the template refers to a new file');
      return '';
    })
    .replace('export function render', 'return function render');
  return `const _sfc_render = (() => {${body}})();`;
}

function stripped(source: string, language: string): string {
  return transform(source, {
    transforms: [
      ...(language.startsWith('ts') ? ['typescript' as const] : []),
      ...(language === 'ts' ? [] : ['jsx' as const]),
    ],
    jsxRuntime: 'automatic',
    disableESTransforms: true,
    keepUnusedImports: true,
  }).code;
}

/** What `<script setup>` hands to its template. Any other name is looked up on the instance. */
function setupBindings(program: t.Program): BindingMetadata {
  const [returned] = outermost(
    program,
    (node): node is t.VariableDeclarator =>
      t.isVariableDeclarator(node) && wordOf(node.id) === '__returned__',
  );
  const members = t.isObjectExpression(returned?.init) ? returned.init.properties : [];
  const names = members.flatMap((member) => ('key' in member ? (wordOf(member.key) ?? []) : []));
  return Object.fromEntries(names.map((name) => [name, 'setup-maybe-ref'])) as BindingMetadata;
}

/** The dev server's compiler drops unused imports, and turns Vue's destructured props into reads of `__props`. */
function referenceEdits(node: t.Node, programs: t.Program[], code: string): Edit[] {
  const statements = programs.flatMap(({ body }) => body);
  const imports = statements.flatMap((statement) =>
    t.isImportDeclaration(statement) ? statement.specifiers : [],
  );
  const imported = new Set(imports.map(({ local }) => local.name));
  const served = new Set(code.match(/[\w$]+/g));
  const props = destructuredProps(statements, served);
  const edits: Edit[] = [];
  walkIdentifiers(node, ({ name, start, end }, parent) => {
    if (imported.has(name) && !served.has(name))
      throw needsPlugin(`the dev server left out the unused import ${name}`);
    const prop = props.get(name);
    if (prop === undefined) return;
    const key = t.isObjectProperty(parent) && parent.shorthand ? `${name}: ` : '';
    edits.push({ start: start ?? 0, end: end ?? 0, text: `${key}__props[${JSON.stringify(prop)}]` });
  });
  return edits;
}

function destructuredProps(statements: t.Statement[], served: Set<string>): Map<string, string> {
  const members = statements
    .flatMap((statement) => (t.isVariableDeclaration(statement) ? statement.declarations : []))
    .filter(
      ({ init }) =>
        t.isCallExpression(init) && wordOf(init.callee) === 'defineProps' && served.has('__props'),
    )
    .flatMap(({ id }) => (t.isObjectPattern(id) ? id.properties : []))
    .filter((member) => t.isObjectProperty(member));
  return new Map(
    members.map(({ key, value }) => [
      wordOf(t.isAssignmentPattern(value) ? value.left : value) ?? '',
      wordOf(key) ?? '',
    ]),
  );
}
