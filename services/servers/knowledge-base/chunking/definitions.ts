import type { Node } from 'web-tree-sitter';

export interface Definition {
  name: string;
  /** The definition's node, without the export, decorators or statement around it. */
  node: Node;
  /** A container, such as a class, holds further definitions. */
  kind: 'container' | 'declaration' | 'value';
}

const WRAPPERS = new Set([
  'export_statement',
  'ambient_declaration',
  'decorated_definition',
  'template_declaration',
  'expression_statement',
  'lexical_declaration',
  'variable_declaration',
  'type_declaration',
  'const_declaration',
  'var_declaration',
  'method_signature',
]);
/** The grammars agree closely enough on their node names for patterns to cover them all. */
const CONTAINER =
  /^(abstract_|file_scoped_|internal_)?(class|interface|struct|record|trait|impl|protocol|contract|library|namespace|module|mod|mixin|extension)(_(declaration|definition|specifier|item))?$/;
const DECLARATION =
  /^(generator_|singleton_)?(function|method|constructor|modifier|macro|enum|union|type_alias|type|typealias|const|static|init)(_(declaration|definition|signature|specifier|item|spec))?$/;
const BINDING =
  /^(variable_declarator|assignment|assignment_expression|pair|(public_)?field_definition|var_spec)$/;
const FUNCTION = /^(arrow_function|function_expression|generator_function|class|lambda)$/;
const IMPORT = /^(await )?(require|import)\(/;
// eslint-disable-next-line regexp/no-super-linear-move -- It never sees more than 200 characters.
const NAME = /[\p{L}_$#][\p{L}\p{N}_$]*[?!]?$/u;

/**
 * Returns what a statement or member defines. Plain values count only at the top level of a file.
 */
export function definitionOf(node: Node, topLevel: boolean): Definition | undefined {
  const { type } = node;
  if (WRAPPERS.has(type) && !node.childForFieldName('name')) {
    const inner = node.childForFieldName('declaration') ?? node.lastNamedChild;
    return inner ? definitionOf(inner, topLevel) : undefined;
  }
  const kind = kindOf(node, topLevel);
  const name = kind && nameOf(node);
  return kind && name ? { name, kind, node } : undefined;
}

function kindOf(node: Node, topLevel: boolean): Definition['kind'] | undefined {
  const { type } = node;
  if (CONTAINER.test(type)) return 'container';
  if (DECLARATION.test(type)) return 'declaration';
  const value = BINDING.test(type) && (node.childForFieldName('value') ?? node.childForFieldName('right'));
  if (!value) return undefined;
  if (FUNCTION.test(value.type)) return 'declaration';
  return topLevel && value.type !== 'identifier' && !IMPORT.test(value.text) ? 'value' : undefined;
}

function nameOf(node: Node): string | undefined {
  for (const field of ['name', 'declarator', 'left', 'key', 'property', 'type']) {
    const child = node.childForFieldName(field);
    if (!child) continue;
    // C nests a function's name inside its pointer and parameter declarators.
    if (child.type.endsWith('declarator')) return nameOf(child);
    const name = NAME.exec(child.text.slice(0, 200).replace(/<.*|['"]/gs, ''))?.[0];
    // `module.exports = function parse() {}` has its name on the right.
    const value = name === 'exports' ? node.childForFieldName('right') : null;
    return value ? nameOf(value) : name;
  }
  return undefined;
}
