// The DOM and CSS domains, for the length of one call.
import type { Protocol } from 'devtools-protocol';
import type { Sheet } from '../../../apps/sources/elements/types.ts';
import type { Cdp } from '../cdp.ts';
import type { Bound, Frame } from '../page/frames.ts';
import { type Declaration, declarationsOf } from './declarations.ts';

type Header = Protocol.CSS.CSSStyleSheetHeader;

export interface MatchedStyles {
  /** The declarations for the element, then for each of its ancestors. */
  levels: Declaration[][];
  /** The custom properties that are registered not to inherit. */
  uninherited: string[];
}

/** Calls on one session take turns, since the first to end would disable the domains under the others. */
const turns = new WeakMap<Cdp, Promise<unknown>>();

export function withStyles<Value>(
  frame: Frame,
  bound: Bound,
  use: (session: StyleSession) => Promise<Value>,
): Promise<Value> {
  const { cdp } = frame;
  const run = async (): Promise<Value> => {
    const headers = new Map<string, Header>();
    const note = ({ header }: Protocol.CSS.StyleSheetAddedEvent): void =>
      void headers.set(header.styleSheetId, header);
    cdp.on('CSS.styleSheetAdded', note);
    try {
      await bound(
        Promise.all([
          cdp.send('DOM.enable', {}),
          cdp.send('CSS.enable'),
          cdp.send('DOM.getDocument', { depth: 0 }),
        ]),
      );
      return await use(new StyleSession(frame, bound, headers));
    } finally {
      cdp.off('CSS.styleSheetAdded', note);
      cdp.post('CSS.disable');
      cdp.post('DOM.disable');
    }
  };
  const turn = (turns.get(cdp) ?? Promise.resolve()).then(run);
  turns.set(
    cdp,
    turn.catch(() => undefined),
  );
  return turn;
}

export class StyleSession {
  readonly frame: Frame;
  readonly #bound: Bound;
  readonly #headers: Map<string, Header>;
  readonly #matched = new Map<string, Promise<MatchedStyles>>();
  readonly #texts = new Map<string, Promise<string>>();

  constructor(frame: Frame, bound: Bound, headers: Map<string, Header>) {
    this.frame = frame;
    this.#bound = bound;
    this.#headers = headers;
  }

  get sheetIds(): string[] {
    const own = [...this.#headers.values()].filter(
      ({ frameId, disabled }) => frameId === this.frame.id && !disabled,
    );
    return own.map(({ styleSheetId }) => styleSheetId);
  }

  matched(ref: string): Promise<MatchedStyles> {
    const matched = this.#matched.get(ref) ?? this.frame.withHandle(ref, (objectId) => this.#match(objectId));
    this.#matched.set(ref, matched);
    return matched;
  }

  /** Empty for a sheet that has been removed meanwhile. */
  textOf(styleSheetId: string): Promise<string> {
    const text =
      this.#texts.get(styleSheetId) ??
      this.#bound(
        this.frame.cdp.send('CSS.getStyleSheetText', { styleSheetId }).then(
          (sheet) => sheet.text,
          () => '',
        ),
      );
    this.#texts.set(styleSheetId, text);
    return text;
  }

  async sheet(id: string): Promise<Sheet> {
    const {
      ownerNode: backendNodeId,
      isConstructed,
      isInline,
      sourceURL = '',
      sourceMapURL,
    } = this.#headers.get(id) ?? {};
    const describing =
      backendNodeId && this.frame.cdp.send('DOM.describeNode', { backendNodeId }).catch(() => undefined);
    const { localName, attributes = [] } = (describing && (await this.#bound(describing))?.node) || {};
    const marker = attributes.indexOf('data-vite-dev-id');
    const isElement = localName === 'style' || sourceURL === '';
    return {
      text: await this.textOf(id),
      kind: isConstructed && isElement ? 'constructed' : isInline ? 'inline' : isElement ? 'added' : 'linked',
      url: sourceURL,
      mapUrl: sourceMapURL || undefined,
      viteId: marker === -1 ? undefined : attributes[marker + 1],
    };
  }

  /** Whether a sheet's rules are for the tree, a document or a shadow root, that holds the element. */
  async reaches(id: string, ref: string): Promise<boolean> {
    const { cdp, contextId } = this.frame;
    const { ownerNode: backendNodeId, isConstructed = false } = this.#headers.get(id) ?? {};
    const owner =
      backendNodeId &&
      (await this.#bound(cdp.send('DOM.resolveNode', { backendNodeId, executionContextId: contextId })))
        .object;
    const functionDeclaration = `function (isConstructed, owner) {
      const root = this.getRootNode();
      return owner ? owner.getRootNode() === root : isConstructed ? root.adoptedStyleSheets.length > 0 : root === document;
    }`;
    const given = [{ value: isConstructed }, owner ? { objectId: owner.objectId } : {}];
    try {
      const { result } = await this.frame.withHandle(ref, (objectId) =>
        cdp.send('Runtime.callFunctionOn', { objectId, functionDeclaration, arguments: given }),
      );
      return result.value === true;
    } finally {
      if (owner && owner.objectId) cdp.post('Runtime.releaseObject', { objectId: owner.objectId });
    }
  }

  async #match(objectId: string): Promise<MatchedStyles> {
    const { cdp } = this.frame;
    const node = await cdp.send('DOM.requestNode', { objectId });
    const [matched, animated] = await Promise.all([
      cdp.send('CSS.getMatchedStylesForNode', node),
      // Chromium before version 132 has no such command.
      cdp.send('CSS.getAnimatedStylesForNode', node).catch(() => undefined),
    ]);
    const own = declarationsOf({
      rules: matched.matchedCSSRules,
      inline: matched.inlineStyle,
      attributes: matched.attributesStyle,
      animations: animated?.animationStyles,
      transitions: animated?.transitionsStyle,
      keyframes: matched.cssKeyframesRules,
    });
    const inherited = (matched.inherited ?? []).map(({ matchedCSSRules, inlineStyle }, index) => {
      const { animationStyles, transitionsStyle } = animated?.inherited?.[index] ?? {};
      return declarationsOf({
        rules: matchedCSSRules,
        inline: inlineStyle,
        animations: animationStyles,
        transitions: transitionsStyle,
      });
    });
    const uninherited = [
      ...(matched.cssPropertyRegistrations ?? [])
        .filter(({ inherits }) => !inherits)
        .map(({ propertyName }) => propertyName),
      ...(matched.cssPropertyRules ?? [])
        .filter(({ style }) =>
          style.cssProperties.some(({ name, value }) => name === 'inherits' && value === 'false'),
        )
        .map(({ propertyName }) => propertyName.text),
    ];
    return { levels: [own, ...inherited], uninherited };
  }
}
