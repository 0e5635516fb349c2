// The page's half of `inspect_element`. Nothing here scrolls, writes to the document or calls the app's code.
import { scriptUrls } from '../../sources/scripts.ts';
import { labelOf } from '../aria.ts';
import { elementOf, refOf } from '../refs.ts';
import { boxOf } from './boxes.ts';
import { mention } from './causes.ts';
import { viewOf } from './clipping.ts';
import { contrastProblems } from './contrast.ts';
import { coverProblems } from './covering.ts';
import { findHidden } from './hidden-targets.ts';
import { frameworkOrigin } from './origins.ts';
import { tagOfElement } from './rendered-tags.ts';
import { failingCondition, readStyles, substitute } from './styles.ts';
import { truncationProblems } from './text.ts';
import type { Box, Clue, Hold, Inspection, Origin, Overview, Problem } from './types.ts';
import { hidingProblems, inputProblems } from './visibility.ts';

const CONTROLS =
  'a, button, input, select, textarea, summary, [onclick], [role=button], [role^=menuitem], [role=tab], [role=option]';

export const inspectionMethods = {
  findHidden,
  readStyles,
  substitute,
  failingCondition,
  overview(ref: string): Overview {
    const element = elementOf(ref);
    const receiver = receiverOf(element);
    const loaded = [...document.scripts].map(({ src }) => src);
    // An iframe has no client to follow its scripts, so the browser's own list is read as well.
    const timed = (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ initiatorType }) => initiatorType === 'script')
      .map(({ name }) => name);
    return {
      label: labelOf(element),
      box: boxOf(element),
      problems: problemsOf(element, boxOf(element), true),
      receiver: receiver && { ref: refOf(receiver), label: mention(receiver) },
      url: performance.getEntriesByType('navigation')[0]?.name ?? location.href,
      scripts: [...new Set([...scriptUrls(), ...timed, ...loaded])].filter(Boolean),
    };
  },
  /** What keeps a part of an iframe from being seen. `part` is in this document's coordinates. */
  frameProblems: (ref: string, part: Box): Problem[] => problemsOf(elementOf(ref), part, false),
};

function receiverOf(element: Element): Element | undefined {
  const control = element.closest(CONTROLS);
  if (control !== element) return control ?? undefined;
  const { type, form } = element as Partial<HTMLButtonElement>;
  return type === 'submit' ? (form ?? undefined) : undefined;
}

function problemsOf(element: Element, box: Box, withText: boolean): Problem[] {
  const hiding = hidingProblems(element);
  if (hiding.length > 0) return hiding;
  const { visible, problems } = viewOf(element, box);
  return [
    ...problems,
    ...(visible ? coverProblems(element, visible) : []),
    ...inputProblems(element),
    ...(withText ? [...truncationProblems(element), ...contrastProblems(element)] : []),
  ];
}

/** The host asks the engine where each of `functions` is written, so this answer is not sent as JSON. */
export function inspectOrigin(element: Element): Inspection {
  const functions: unknown[] = [];
  const hold = (code: unknown): number =>
    functions.includes(code) ? functions.indexOf(code) : functions.push(code) - 1;
  const origin = frameworkOrigin(element, hold);
  return { origin: withHosts(origin ?? documentOrigin(element), element, hold), functions };
}

function documentOrigin(element: Element): Origin {
  const tags = [];
  for (let step: Element | null = element; step; step = step.parentElement) tags.unshift(tagOfElement(step));
  const clues = element.getRootNode() === document ? [{ kind: 'document' as const, tags }] : [];
  return { clues, owners: [], handlers: [] };
}

/** A custom element's class writes what is in its shadow root, unless a framework has rendered into that root. */
function withHosts(origin: Origin, element: Element, hold: Hold): Origin {
  const root = element.getRootNode();
  if (!(root instanceof ShadowRoot) || (origin.framework && !origin.isAround)) return origin;
  const name = root.host.localName;
  const definition = customElements.get(name);
  const own: Clue[] = definition ? [{ kind: 'definition', name, code: hold(definition) }] : [];
  const outer = withHosts(origin.framework ? origin : documentOrigin(root.host), root.host, hold);
  return {
    ...outer,
    isAround: true,
    clues: [...own, ...outer.clues],
    owners: [{ name, isAuthor: true, clues: own }, ...outer.owners],
  };
}
