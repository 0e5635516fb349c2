// Turns what a page knows about an element into the places of its markup, its owners and its listeners.
import { basename } from 'node:path';
import type { Clue, Handler, Origin } from '../../../../client/page/inspection/types.ts';
import { fileOf, isLibrary, isLibraryUrl } from '../source-map.ts';
import { Functions, placeInScript } from './functions.ts';
import { findAnywhere, findTags, foldName, type WrittenTag } from './markup.ts';
import { placeIn, ProjectFiles } from './project-files.ts';
import type { FunctionFacts, InspectedPage, SourceLocation, SourceText } from './types.ts';
import { tagsOfHtml, tagsOfTemplate } from './written-tags.ts';

const MAX_ALTERNATIVES = 3;
const AROUND = 'the nearest written tag around it';

type TemplateClue = Extract<Clue, { kind: 'template' }>;

export interface PlacedOrigin {
  source?: string;
  owners: { name: string; isAuthor: boolean; source: string }[];
  /** A listener with no place is one that could not be found in any script. */
  listeners: { event: string; code: number; place?: SourceLocation }[];
}

export async function placeOrigin(
  page: InspectedPage,
  { clues, isAround, owners, handlers }: Origin,
  functions: (FunctionFacts | undefined)[],
): Promise<PlacedOrigin> {
  const finder = new Finder(page, functions);
  const own = await finder.firstOwn(clues);
  const remark = own?.remark ?? (isAround ? AROUND : undefined);
  const placed: PlacedOrigin = {
    source: own && remark ? `${own.text} (${remark})` : own?.text,
    owners: [],
    listeners: [],
  };
  for (const { name, isAuthor, clues: ways } of owners) {
    const source = (await finder.firstOwn(ways))?.text;
    if (source) placed.owners.push({ name, isAuthor, source });
  }
  for (const handler of handlers) {
    const { event, code } = handler;
    placed.listeners.push({ event, code, place: await finder.placeHandler(handler) });
  }
  return placed;
}

class Finder {
  readonly #files: ProjectFiles;
  readonly #scripts: Functions;
  readonly #functions: (FunctionFacts | undefined)[];

  constructor(page: InspectedPage, functions: (FunctionFacts | undefined)[]) {
    this.#files = new ProjectFiles(page);
    this.#scripts = new Functions(this.#files);
    this.#functions = functions;
  }

  async firstOwn(clues: Clue[]): Promise<SourceLocation | undefined> {
    for (const clue of clues) {
      const place = await this.#follow(clue);
      if (place && !place.library) return place;
    }
    return undefined;
  }

  async placeHandler({ event, code, boundIn }: Handler): Promise<SourceLocation | undefined> {
    const place = await this.#placeFunction(code);
    if (boundIn?.kind !== 'template') return (boundIn && (await this.#follow(boundIn))) ?? place;
    // A modifier wraps the handler in one of Vue's functions, and the compiler's own wrappers map to other lines.
    const { template, tags: [tag, other] = [] } = await this.#search(boundIn);
    const line = other
      ? undefined
      : tag?.listeners[foldName(event.replace(/(?:Once|Capture|Passive){1,3}$/, ''))];
    const isGenerated = /^\(?(?:\$event|\.\.\.args)/.test(this.#functions[code]?.text ?? '');
    const isOwn = place && !place.library && !isGenerated;
    return template && line && !isOwn ? placeIn(template.file, line) : place;
  }

  async #follow(clue: Clue): Promise<SourceLocation | undefined> {
    switch (clue.kind) {
      case 'recorded':
        return placeIn(await this.#files.nameOf(clue.file), clue.line);
      case 'stack':
        for (const { url, line, column } of clue.frames.filter((frame) => !isLibraryUrl(frame.url))) {
          const place = await placeInScript(this.#files, url, line, column);
          if (place && !place.library) return place;
        }
        return undefined;
      case 'definition': {
        const place = await this.#placeFunction(clue.code, clue.name);
        return place && { ...place, remark: "the component's start; the tag's line is unknown" };
      }
      case 'compiled': {
        const facts = this.#functions[clue.code];
        return facts && this.#scripts.placeWithin(facts, clue.offset);
      }
      case 'template':
        return this.#placeInTemplate(clue);
      case 'document':
        return this.#placeInDocument(clue);
    }
  }

  async #placeFunction(code: number | undefined, hint?: string): Promise<SourceLocation | undefined> {
    const facts = this.#functions[code ?? -1];
    return facts && this.#scripts.placeOf(facts, hint);
  }

  async #placeInTemplate(clue: TemplateClue): Promise<SourceLocation | undefined> {
    const { template, tags = [], isAround } = await this.#search(clue);
    if (!template) return this.#follow({ kind: 'definition', name: clue.name, code: clue.code ?? -1 });
    const [first, ...others] = new Set(tags.map(({ line }) => line));
    const { file } = template;
    if (first === undefined || others.length > MAX_ALTERNATIVES)
      return { text: file, remark: 'its line in the template is unknown', library: isLibrary(file) };
    const place = placeIn(file, first);
    const alternatives = others.length > 0 ? ` (or line ${others.join(' or ')})` : '';
    return { ...place, text: place.text + alternatives, remark: isAround ? AROUND : undefined };
  }

  async #search(
    clue: TemplateClue,
  ): Promise<{ template?: SourceText; tags?: WrittenTag[]; isAround?: boolean }> {
    const template = await this.#templateOf(clue);
    const last = clue.tags.at(-1);
    if (!template || !last) return { template };
    const roots = tagsOfTemplate(template.text);
    const onPath = findTags(roots, clue.tags, true);
    const tags = onPath.length > 0 ? onPath : findAnywhere(roots, last);
    if (tags.length > 0) return { template, tags };
    // What `v-html` or a script has put there is in no template.
    for (let end = clue.tags.length - 1; end > 0; end--) {
      const around = findTags(roots, clue.tags.slice(0, end), true);
      if (around.length > 0) return { template, tags: around, isAround: true };
    }
    return { template };
  }

  /** The source map holds the text that the page runs, which the disk may no longer do. */
  async #templateOf({ code, file, name }: TemplateClue): Promise<SourceText | undefined> {
    const facts = this.#functions[code ?? -1];
    const script = facts && (await this.#scripts.scriptOf(facts, file ? basename(file) : name));
    const map = await script?.map();
    const mapped = (await this.#placeFunction(code))?.text.replace(/:\d+$/, '');
    const index = map?.resolvedSources.findIndex((source) => fileOf(source) === mapped) ?? -1;
    const text = map?.sourcesContent?.[index];
    if (mapped?.endsWith('.vue') && text?.includes('<template')) return { file: mapped, text };
    const onDisk = file && (await this.#files.read(file));
    return onDisk ? { file: await this.#files.nameOf(file), text: onDisk } : undefined;
  }

  async #placeInDocument({ tags }: Extract<Clue, { kind: 'document' }>): Promise<SourceLocation | undefined> {
    const document = await this.#files.document();
    if (!document) return undefined;
    const roots = tagsOfHtml(document.text);
    for (let end = tags.length; end > 0; end--) {
      const path = tags.slice(0, end);
      const last = path.at(-1);
      const onPath = findTags(roots, path, false);
      const moved =
        onPath.length === 0 && last?.attributes.id
          ? findAnywhere(roots, last).filter(({ attributes }) => attributes.id)
          : [];
      const [tag, other] = [...onPath, ...moved];
      if (!tag?.line || other) continue;
      const place = document.placeAt(tag.line);
      if (end === tags.length) return place;
      return {
        ...place,
        remark: `${AROUND}; a script may have made it`,
      };
    }
    return undefined;
  }
}
