// Reads a Vue template or an HTML file into the one form that `markup.ts` searches.
import { parse as parseSfc, type SFCTemplateBlock } from '@vue/compiler-sfc';
import { type DefaultTreeAdapterTypes, parse as parseHtml } from 'parse5';
import { foldName, type WrittenTag } from './markup.ts';

type TemplateNode = NonNullable<SFCTemplateBlock['ast']>['children'][number];
type TemplateElement = Extract<TemplateNode, { tag: string }>;

/** These render their children, and nothing of their own. */
const TRANSPARENT = /^(?:template|slot|teleport|suspense)$/i;
const UNRENDERED = /^(?:is|ref|key)$/;

const squash = (text: string): string => text.replace(/\s+/g, ' ').trim();

export function tagsOfTemplate(source: string): WrittenTag[] {
  const { template } = parseSfc(source, { sourceMap: false }).descriptor;
  return template?.lang && template.lang !== 'html' ? [] : fromTemplate(template?.ast?.children ?? [], false);
}

function fromTemplate(nodes: TemplateNode[], isInVariable: boolean): WrittenTag[] {
  let branch = 0;
  return nodes
    .filter((node): node is TemplateElement => 'tag' in node && 'children' in node)
    .flatMap((node) => {
      const directives = node.props.filter((prop) => 'modifiers' in prop);
      const has = (pattern: RegExp): boolean => directives.some(({ name }) => pattern.test(name));
      const key = has(/^(?:if|else|else-if)$/) ? branch++ : undefined;
      const isVariable = isInVariable || key !== undefined || has(/^for$/);
      if (TRANSPARENT.test(node.tag))
        return fromTemplate(node.children, isVariable || node.tag === 'slot' || has(/^slot$/));

      const argumentsOf = (directive: string): [string, number][] =>
        directives.flatMap(({ name, arg, loc, modifiers }) =>
          name === directive &&
          arg &&
          'isStatic' in arg &&
          arg.isStatic &&
          (name === 'on' || modifiers.length === 0)
            ? [[arg.content, loc.start.line]]
            : [],
        );
      const model = directives.find(({ name }) => name === 'model');
      const written = node.props.flatMap((prop) =>
        'modifiers' in prop || UNRENDERED.test(prop.name)
          ? []
          : [[prop.name, prop.value?.content ?? ''] as const],
      );
      const bound = argumentsOf('bind').map(([name]) => name);
      const isOwnKey = bound.includes('key') || has(/^for$/) || node.props.some(({ name }) => name === 'key');
      const texts = node.children.map((child) =>
        'content' in child && typeof child.content === 'string' && !child.loc.source.startsWith('<!--')
          ? child.content
          : undefined,
      );
      const tagType: number = node.tagType;
      const isComponent = tagType === 1;
      return {
        name: node.tag,
        line: node.loc.start.line,
        isComponent,
        // The compiler numbers the branches of `v-if` with keys.
        attributes: Object.fromEntries([
          ...written,
          ...(key === undefined || isOwnKey ? [] : [['key', String(key)] as const]),
        ]),
        bound: bound.filter((name) => !UNRENDERED.test(name)),
        spreads: directives.some(({ name, arg }) => /^(?:bind|on)$/.test(name) && !arg),
        listeners: Object.fromEntries([
          ...(model ? [['update:modelvalue', model.loc.start.line] as const] : []),
          ...argumentsOf('on').map(([event, line]) => [foldName(event), line] as const),
        ]),
        text:
          texts.length > 0 && !texts.includes(undefined) && !isComponent ? squash(texts.join('')) : undefined,
        isVariable,
        children: fromTemplate(node.children, false),
      };
    });
}

export function tagsOfHtml(html: string): WrittenTag[] {
  return fromHtml(parseHtml(html, { sourceCodeLocationInfo: true }).childNodes);
}

function fromHtml(nodes: DefaultTreeAdapterTypes.ChildNode[]): WrittenTag[] {
  return nodes
    .filter((node) => 'tagName' in node)
    .map((node) => {
      const children = fromHtml(node.childNodes);
      const text = node.childNodes.map((child) => ('value' in child ? child.value : '')).join('');
      return {
        name: node.tagName,
        // The parser adds some tags, such as `<tbody>`, which are written nowhere.
        line: node.sourceCodeLocation?.startLine ?? 0,
        isComponent: false,
        attributes: Object.fromEntries(node.attrs.map(({ name, value }) => [name, value])),
        bound: [],
        listeners: {},
        text: children.length === 0 ? squash(text) : undefined,
        isVariable: false,
        children,
      };
    });
}
