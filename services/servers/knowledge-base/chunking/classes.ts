import type { Node } from 'web-tree-sitter';
import { pythonSpecifier } from '../files/modules.ts';

export interface ClassFact {
  /** The name in the source. */
  name: string;
  /** The name that the class gives itself in a static `className`, as Neo.mjs's do. */
  className?: string;
  isDefaultExport?: boolean;
  /** The parent class's name in its own module, even if it was imported under an alias. */
  parent?: string;
  /**
   * The module that the parent was imported from, and whether it is that module's default export.
   */
  parentImport?: { from: string; isDefault: boolean };
}

const CLASSES = [
  'class',
  'class_declaration',
  'abstract_class_declaration',
  'class_definition',
  'class_specifier',
  'struct_specifier',
  'interface_declaration',
  'record_declaration',
  'contract_declaration',
];
const HERITAGE =
  /^(class_heritage|extends_type_clause|extends_interfaces|superclass|argument_list|base_list|base_clause|base_class_clause|inheritance_specifier)$/;
const KEYWORDS = /^(\s|[:(<]|(extends|public|protected|private|virtual)\s)+/;
/** Matches the first name that is not a function call, so that `Mixin(Base)` gives `Base`. */
const BASE_NAME = /^(?:[\w$.]+\(\s*)*([\p{L}_$\\][\p{L}\p{N}_$]*(?:(?:\.|::|\\)[\p{L}\p{N}_$]+)*)(\s*=)?/u;
const OWN_NAME = /\bstatic\s+(?:config\s*=|getConfig\(\))[^]{0,600}?\bclassName\s*:\s*['"]([\w$.]+)['"]/;

export function classFacts(root: Node, text: string): ClassFact[] {
  if (!/\b(class|interface|struct|record|contract)\b/.test(text)) return [];
  const defaultExport = /^export default (?:abstract )?(?:class |[\w.]+\()?([\w$]+)/m.exec(text)?.[1];
  let imports: Map<string, Import> | undefined;

  return root.descendantsOfType(CLASSES).flatMap((node): ClassFact[] => {
    const name = node.isNamed ? nameOf(node) : undefined;
    if (!name) return [];
    const parent = parentOf(node);
    const imported = parent ? (imports ??= importsOf(root)).get(parent) : undefined;
    return [
      {
        name,
        className: OWN_NAME.exec(text.slice(node.startIndex, node.endIndex))?.[1],
        isDefaultExport: name === defaultExport || undefined,
        parent: imported?.name ?? parent,
        parentImport: imported && { from: imported.from, isDefault: imported.name === undefined },
      },
    ];
  });
}

function nameOf(node: Node): string | undefined {
  // In C++, `struct Point p;` only mentions the type. In Swift, an extension only adds to it.
  if (node.type.endsWith('_specifier') && !node.childForFieldName('body')) return undefined;
  if (node.childForFieldName('declaration_kind')?.text === 'extension') return undefined;
  const holder = node.parent?.type === 'variable_declarator' ? node.parent : node;
  return holder.childForFieldName('name')?.text;
}

function parentOf(node: Node): string | undefined {
  const heritage = node.namedChildren.find(({ type }) => HERITAGE.test(type))?.text;
  if (!heritage || /^(implements|with)\s/.test(heritage)) return undefined;
  const [, name, isKeywordArgument] = BASE_NAME.exec(heritage.replace(KEYWORDS, '')) ?? [];
  return isKeywordArgument ? undefined : name;
}

interface Import {
  from: string;
  /** The exported name, or undefined for a default export. */
  name?: string;
}

/** Maps local names to their imports, in JavaScript and Python. */
function importsOf(root: Node): Map<string, Import> {
  const imports = new Map<string, Import>();
  for (const statement of root.namedChildren) {
    if (!statement.type.startsWith('import_')) continue;
    const module = statement.childForFieldName('module_name')?.text;
    const from = module ? pythonSpecifier(module) : statement.childForFieldName('source')?.text.slice(1, -1);
    if (!from) continue;
    const first = statement.firstNamedChild?.firstNamedChild;
    if (!module && first?.type === 'identifier') imports.set(first.text, { from });
    const names = module
      ? statement.childrenForFieldName('name')
      : statement.descendantsOfType('import_specifier');
    for (const specifier of names) {
      const name = (specifier.childForFieldName('name') ?? specifier).text;
      imports.set(specifier.childForFieldName('alias')?.text ?? name, { from, name });
    }
  }
  return imports;
}
