// Finds the tag in a template or an HTML file that an element was rendered from.
import type { RenderedTag } from '../../../../client/page/inspection/types.ts';

export interface WrittenTag {
  name: string;
  line: number;
  isComponent: boolean;
  /** The attributes whose values are written out. */
  attributes: Record<string, string>;
  /** The names of the attributes whose values are expressions. */
  bound: string[];
  /** Whether it has `v-bind` or `v-on` with an object. */
  spreads?: boolean;
  /** The line of each listener, by its event. */
  listeners: Record<string, number>;
  /** Its text, if it holds nothing else. */
  text?: string;
  /** Whether it may be rendered never, many times, or out of its order. */
  isVariable: boolean;
  children: WrittenTag[];
}

/** `el-button`, `ElButton` and `elButton` are one name. */
export const foldName = (name: string): string => name.replaceAll('-', '').toLowerCase();

const words = (text: string): string[] => text.split(/\s+/).filter(Boolean);

/**
 * The written tags that the last of `path` may be. `path` starts at one of `roots`. Scripts change a document after it
 * is parsed, so only `isTemplate` lets a tag's position among its twins decide by itself.
 */
export function findTags(roots: WrittenTag[], path: RenderedTag[], isTemplate: boolean): WrittenTag[] {
  let levels = [roots];
  let found: WrittenTag[] = [];
  for (const rendered of path) {
    found = levels.flatMap((level) => matchesIn(level, rendered, isTemplate));
    levels = found.map(({ children }) => children);
  }
  return found;
}

/** For an element that has been moved, or whose parents could not be followed. */
export function findAnywhere(roots: WrittenTag[], rendered: RenderedTag): WrittenTag[] {
  return roots.flatMap((tag) => [
    ...(hasName(tag, rendered) && fits(tag, rendered) ? [tag] : []),
    ...findAnywhere(tag.children, rendered),
  ]);
}

function matchesIn(level: WrittenTag[], rendered: RenderedTag, isTemplate: boolean): WrittenTag[] {
  const twins = level.filter((tag) => hasName(tag, rendered));
  const { index = -1, count } = rendered.twins ?? {};
  const isInOrder = twins.length === count && !twins.some(({ isVariable }) => isVariable);
  const atPosition = isInOrder ? twins[index] : undefined;
  if (atPosition && fits(atPosition, rendered)) return [atPosition];
  const fitting = twins.filter(
    (tag) => fits(tag, rendered) && (isTemplate || isDistinct(tag, rendered, count === twins.length)),
  );
  if (fitting.length > 0) return isTemplate ? fullest(fitting, rendered) : fitting;
  if (!isTemplate) {
    const { id } = rendered.attributes;
    return twins.filter((tag) => (id ? tag.attributes.id === id : tag === atPosition && twins.length === 1));
  }
  // A component may render its slot somewhere else than under itself, as a table's column does.
  const inner = level.filter(({ isComponent }) => isComponent);
  const slotted = inner.flatMap(({ children }) =>
    matchesIn(children, { ...rendered, twins: undefined }, isTemplate),
  );
  // A production build does not keep the name under which a component was imported.
  return slotted.length === 0 && rendered.isComponent && rendered.names.includes('Anonymous')
    ? inner.filter((tag) => fits(tag, rendered))
    : slotted;
}

/** A bare `<el-button>` fits every rendered button, so the tags that account for most of its attributes are kept. */
function fullest(tags: WrittenTag[], { attributes }: RenderedTag): WrittenTag[] {
  const rendered = new Set(Object.keys(attributes).map(foldName));
  const scores = tags.map((tag) => {
    const listeners = Object.keys(tag.listeners).map((event) => `on${event}`);
    const names = [...Object.keys(tag.attributes), ...tag.bound, ...listeners].map(foldName);
    return new Set(names.filter((name) => rendered.has(name))).size;
  });
  // A tag that spreads an object may have any of them.
  if (tags.some(({ spreads }) => spreads)) return tags;
  return tags.filter((_, index) => scores[index] === Math.max(...scores));
}

/** Where scripts have added or removed its twins, a bare `<li>` could be any of them. */
function isDistinct({ attributes, text }: WrittenTag, rendered: RenderedTag, isSameCount: boolean): boolean {
  if (isSameCount || attributes.id !== undefined || (text ?? '') !== '') return true;
  const [written, seen] = [Object.keys(attributes), Object.keys(rendered.attributes)];
  return written.length > 0 && written.length === seen.length && !rendered.text;
}

function hasName({ name, isComponent }: WrittenTag, rendered: RenderedTag): boolean {
  if (name === 'component') return true;
  const isSameKind = isComponent === rendered.isComponent || name.includes('-');
  return isSameKind && rendered.names.some((each) => foldName(each) === foldName(name));
}

function fits(tag: WrittenTag, rendered: RenderedTag): boolean {
  const attributes = new Map(
    Object.entries(rendered.attributes).map(([name, value]) => [foldName(name), value]),
  );
  const has = ([name, value]: [string, string]): boolean => {
    const seen = attributes.get(foldName(name));
    if (name === 'class') return words(value).every((word) => words(seen ?? '').includes(word));
    // Styles are parsed, and the addresses of assets are rewritten.
    return (
      seen === value ||
      seen === null ||
      (seen !== undefined && /^(?:style|src|srcset|href|poster)$/.test(name) && !/^[#h/]/.test(value))
    );
  };
  const hasText = tag.text === undefined || rendered.text === undefined || tag.text === rendered.text;
  return (
    hasText &&
    Object.entries(tag.attributes).every(has) &&
    tag.bound.every((name) => attributes.has(foldName(name)))
  );
}
