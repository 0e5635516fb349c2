import type { Component, Match } from '../core/adapter.ts';
import type { Client } from '../core/client.ts';
import { ancestorsOf, isFolded } from '../core/components.ts';
import { attempt, listed } from '../core/errors.ts';
import type { Detail } from '../page/types.ts';
import { fingerprint, fit, tokensOf } from '../values/fit.ts';
import { type Bag, isObject, isPlain } from '../values/kinds.ts';
import { childOf, valueAt } from '../values/paths.ts';
import { revive } from '../values/revive.ts';
import {
  type Budget,
  type Drawing,
  drawProperties,
  drawSnapshot,
  fullPath,
  textOf,
  viewOf,
} from './snapshot.ts';

export interface Query extends Budget {
  selector: Bag;
  returnProperties?: string[];
  limit?: number;
  offset?: number;
  wrappers?: boolean;
}

const TOKENS_PER_SNAPSHOT = 200;
const TOKENS_PER_ROW = 40;
const NOTE_TOKENS = 70;
const FOLDED_NOTE = 'folded: library components that match too; wrappers: true lists them.';

export async function queryComponents(client: Client, query: Query, root?: Component) {
  const { selector, returnProperties, maxTokens, offset = 0, wrappers = false } = query;
  const detail = wrappers ? 'full' : (query.detail ?? 'full');
  const names = new Set<string>();
  const all = await select(client, selector, root, names, detail);
  const matches = detail === 'brief' ? withoutFolded(all) : all;
  const folded = all.length - matches.length;
  const fitting = Math.ceil(
    (maxTokens ?? Infinity) / (returnProperties ? TOKENS_PER_ROW : TOKENS_PER_SNAPSHOT),
  );
  const limit = query.limit ?? fitting;

  const draw = async (component: Component): Promise<Drawing> => {
    if (!returnProperties) return drawSnapshot(component, detail);
    const properties = await drawProperties(component, returnProperties);
    return (serializer) => ({
      className: component.name,
      id: component.id,
      properties: properties(serializer),
    });
  };
  const drawings = await Promise.all(matches.slice(offset, offset + limit).map((match) => draw(match())));
  const room = maxTokens && maxTokens - NOTE_TOKENS;
  const components = fit(room, (serializer) => drawings.map((drawing) => drawing(serializer)));
  while (room && components.length > 1 && tokensOf(components) > room)
    components.length = Math.floor(components.length * 0.8);

  const next = offset + components.length;
  const more = next < matches.length ? `${matches.length - next} more: pass offset ${next}.` : undefined;
  const notes = [more ?? nearMisses(selector.className, names), folded > 0 && FOLDED_NOTE];
  return {
    components,
    total: matches.length,
    folded: folded || undefined,
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

/**
 * Drops library components only if other matches remain, so that a search for one by name still
 * finds it.
 */
function withoutFolded(matches: Match[]): Match[] {
  const shown = matches.filter((match) => !match.isLibrary || !isFolded(match(), 'brief'));
  return shown.length > 0 ? shown : matches;
}

function nearMisses(className: unknown, names: Set<string>): string | undefined {
  if (typeof className !== 'string' || names.has(className)) return undefined;
  const similar = [...names].filter((name) => name.toLowerCase().includes(className.toLowerCase()));
  return `No mounted component has that name. ${similar.length > 0 ? `Similar: ${listed(similar, 8)}.` : 'A production build may have minified it: try {text}.'}`;
}

async function select(
  client: Client,
  selector: Bag,
  root: Component | undefined,
  names: Set<string>,
  detail: Detail,
): Promise<Match[]> {
  const { className, text, ...rest } = selector;
  const isNamed = (name: string): boolean => {
    names.add(name);
    return className === undefined || name === className;
  };
  const wanted = typeof text === 'string' || typeof text === 'number' ? normalized(String(text)) : undefined;

  let matches =
    className === undefined && wanted !== undefined
      ? ownersOfText(client, wanted, detail, root).map((owner) => () => owner)
      : client.components.find(isNamed, root);
  if (className !== undefined && wanted !== undefined) {
    matches = matches.filter((match) => normalized(textOf(match().elements())).includes(wanted));
  }
  const conditions = Object.entries(rest).map(([path, value]) => ({ path, value: revive(value) }));
  if (conditions.length === 0) return matches;

  const components = matches.map((match) => match());
  if (conditions.some(({ path }) => !/^(props\b|id$|key$)/.test(path))) {
    await Promise.all(components.map(async (component) => component.learnNames?.()));
  }
  const passes = (view: Bag): boolean =>
    conditions.every(({ path, value }) => isLike(valueAt(view, fullPath(view, path)), value));
  return components
    .filter((component) => attempt(() => passes(viewOf(component))))
    .map((component) => Object.assign(() => component, { isLibrary: component.isLibrary?.() }));
}

/** An object in a selector matches on its own keys only. */
function isLike(actual: unknown, wanted: unknown): boolean {
  if (!isObject(wanted)) return actual === wanted;
  if (!isPlain(wanted)) return fingerprint(actual) === fingerprint(wanted);
  return (
    isObject(actual) &&
    Object.keys(wanted).every((key) => isLike(valueAt(actual, [key]), childOf(wanted, key)))
  );
}

function normalized(text: string): string {
  return text.replace(/\s+/g, ' ').trim().toLowerCase();
}

/** The components around the innermost elements that show the text, whole matches first. */
function ownersOfText(client: Client, wanted: string, detail: Detail, root?: Component): Component[] {
  const whole: Element[] = [];
  const partial: Element[] = [];
  const search = (element: Element): boolean => {
    if (element.matches('script, style, template, noscript, [data-sightline]')) return false;
    const parts = [...(element.shadowRoot?.children ?? []), ...element.children];
    if (parts.filter(search).length > 0) return true;
    if (element.querySelector(':scope > script, :scope > style')) return false;
    const text = normalized(
      element.matches('input[type=submit], input[type=button]')
        ? (element as HTMLInputElement).value
        : textOf([element]),
    );
    if (text.includes(wanted)) (text === wanted ? whole : partial).push(element);
    return text.includes(wanted);
  };
  search(document.body);
  const owners = new Set(
    [...whole, ...partial].flatMap((element) => client.components.ownerOf(element, detail) ?? []),
  );
  return [...owners].filter((owner) => !root || owner === root || ancestorsOf(owner).includes(root));
}
