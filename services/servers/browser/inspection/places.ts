// Asks the sources' worker where an element's markup, listeners and declarations are written.
import type { Protocol } from 'devtools-protocol';
import type { Origin, Overview } from '../../../../client/page/inspection/types.ts';
import type { PlacedOrigin } from '../../../apps/sources/elements/origins.ts';
import type { FunctionFacts, InspectedPage, SourceLocation } from '../../../apps/sources/elements/types.ts';
import type { Frame } from '../page/frames.ts';
import type { Page } from '../page/page.ts';
import type { Declaration } from './declarations.ts';
import type { StyleSession } from './style-session.ts';

const MAX_LISTENERS = 200;
const MAX_BINDINGS = 10;

let lastGroup = 0;

export interface NamedOrigin extends PlacedOrigin {
  framework: Origin['framework'];
  /** The names of the functions, by a listener's `code`. */
  names: (string | undefined)[];
}

export class Places {
  readonly #page: Page;
  readonly #frame: Frame;
  readonly #view: InspectedPage;

  private constructor(page: Page, frame: Frame, view: InspectedPage) {
    this.#page = page;
    this.#frame = frame;
    this.#view = view;
  }

  static async of(page: Page, frame: Frame, { url, scripts }: Overview): Promise<Places> {
    const { sources, settings } = page.context;
    const loaded = page.network
      .list()
      .findLast(
        ({ frameId, summary }) =>
          frameId === frame.id && summary.type === 'document' && url.split('#')[0] === summary.url,
      );
    const reading = loaded && frame.cdp.send('Network.getResponseBody', { requestId: loaded.networkId });
    const served = await page.health.bound(Promise.resolve(reading).catch(() => undefined));
    return new Places(page, frame, {
      ...sources.view({ url: URL.canParse(frame.origin) ? frame.origin : page.url, pageId: page.id }),
      documentUrl: url,
      html: served && (served.base64Encoded ? Buffer.from(served.body, 'base64').toString() : served.body),
      scripts,
      project: settings.current.project,
    });
  }

  get worker() {
    return this.#page.context.sources.worker;
  }

  /** With `isWhole`, also the element's owners and listeners. */
  async origin(ref: string, isWhole: boolean): Promise<NamedOrigin> {
    const objectGroup = `inspection-${++lastGroup}`;
    const { cdp } = this.#frame;
    try {
      const { origin, functions } = await this.#page.health.bound(
        this.#readOrigin(ref, objectGroup, isWhole),
      );
      const placed = await this.worker.call('placeOrigin', this.#view, origin, functions);
      const names = functions.map((facts) => /^(?:async )?function ([\w$]+)/.exec(facts?.text ?? '')?.[1]);
      return { ...placed, framework: origin.framework, names };
    } finally {
      cdp.post('Runtime.releaseObjectGroup', { objectGroup });
    }
  }

  async declarations(
    session: StyleSession,
    declarations: Declaration[],
  ): Promise<Map<Declaration, SourceLocation>> {
    const bySheet = new Map<string, Declaration[]>();
    for (const each of new Set(declarations)) {
      if (each.sheetId && each.position)
        bySheet.set(each.sheetId, [...(bySheet.get(each.sheetId) ?? []), each]);
    }
    const sheets = await Promise.all(
      [...bySheet].map(async ([id, inSheet]) => ({
        sheet: await session.sheet(id),
        positions: inSheet.flatMap(({ position }) => position ?? []),
      })),
    );
    const places =
      sheets.length > 0 ? (await this.worker.call('placeDeclarations', this.#view, sheets)).flat() : [];
    return new Map(
      [...bySheet.values()].flat().flatMap((each, index) => (places[index] ? [[each, places[index]]] : [])),
    );
  }

  async #readOrigin(ref: string, objectGroup: string, isWhole: boolean) {
    const frame = this.#frame;
    const evaluate = async (expression: string): Promise<string> =>
      (await frame.evaluate({ expression, objectGroup })).objectId ?? '';
    const element = `__sightlineDriver.elementOf(${JSON.stringify(ref)})`;
    const objectId = await evaluate(`__sightlineDriver.inspectOrigin(${element})`);
    const field = (name: string, returnByValue: boolean) =>
      frame.unwrap(
        frame.cdp.send('Runtime.callFunctionOn', {
          objectId,
          functionDeclaration: `function () { return this.${name}; }`,
          returnByValue,
        }),
      );
    const found = (await field('origin', true)).value as Origin;
    const origin = isWhole ? found : { ...found, owners: [], handlers: [] };
    const held = await this.#propertiesOf(await field('functions', false));
    const objects = held.result.filter(({ name }) => /^\d+$/.test(name)).map(({ value }) => value);
    const functions = await Promise.all(objects.map((object) => this.#factsOf(object)));
    if (!isWhole) return { origin, functions };

    const { listeners } = await frame.cdp.send('DOMDebugger.getEventListeners', {
      objectId: await evaluate(element),
    });
    const ours = await this.#factsOf(
      await frame.evaluate({ expression: '__sightlineDriver.elementOf', objectGroup }),
    );
    for (const { type, handler } of listeners.slice(0, MAX_LISTENERS)) {
      const facts = await this.#factsOf(handler);
      if (facts?.scriptId !== ours?.scriptId)
        origin.handlers.push({ event: type, code: functions.push(facts) - 1 });
    }
    return { origin, functions };
  }

  #propertiesOf({
    objectId = '',
  }: Protocol.Runtime.RemoteObject): Promise<Protocol.Runtime.GetPropertiesResponse> {
    return this.#frame.cdp.send('Runtime.getProperties', { objectId, ownProperties: true });
  }

  /** Looks through `bind()` and proxies. Undefined for a native function. */
  async #factsOf(
    code: Protocol.Runtime.RemoteObject | undefined,
    depth = 0,
  ): Promise<FunctionFacts | undefined> {
    if (!code?.objectId || depth > MAX_BINDINGS) return undefined;
    const { internalProperties = [] } = await this.#propertiesOf(code);
    const internal = (pattern: RegExp) => internalProperties.find(({ name }) => pattern.test(name))?.value;
    const target = internal(/^\[\[Target(?:Function)?\]\]$/);
    if (target) return this.#factsOf(target, depth + 1);
    const location = internal(/FunctionLocation/)?.value as Protocol.Debugger.Location | undefined;
    const { scriptId = '', lineNumber = 0, columnNumber = 0 } = location ?? {};
    return location && { scriptId, line: lineNumber, column: columnNumber, text: code.description ?? '' };
  }
}
