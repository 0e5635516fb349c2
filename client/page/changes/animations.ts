import { parentOf } from '../tree.ts';
import type { MutationLog } from './mutation-log.ts';
import type { Survey } from './survey.ts';

/** The properties by which an element leaves the screen or moves across it. */
const MOVEMENT =
  /^(transform|translate|scale|(max)?(height|width)|left|right|top|bottom|margin.*|gridTemplateRows)$/i;

export interface Running {
  animation: Animation;
  target: Element;
  /** The styles at which it ends. */
  end: Record<string, unknown>;
  isEndless: boolean;
}

/** The CSS transitions, CSS animations and Web Animations that are under way. */
export function runningAnimations(roots: (Document | ShadowRoot)[]): Running[] {
  // The indicator of Next.js's dev tools moves whenever the server compiles, which is not the app's doing.
  return roots
    .filter((root) => (root as Partial<ShadowRoot>).host?.localName !== 'nextjs-portal')
    .flatMap((root) => root.getAnimations())
    .flatMap((animation) => {
      const { effect, playState } = animation;
      if (playState !== 'running' || !(effect instanceof KeyframeEffect) || !effect.target) return [];
      const { direction, iterations } = effect.getTiming();
      const end = effect.getKeyframes().at(direction === 'reverse' ? 0 : -1) ?? {};
      return { animation, target: effect.target, end, isEndless: iterations === Infinity };
    });
}

export const fadesOut = ({ end }: Running): boolean =>
  Number(end.opacity ?? 1) === 0 || end.visibility === 'hidden' || end.display === 'none';

/**
 * Whether something that the action changed is leaving or moving. Apps act when such an animation ends: a
 * dialog gives the page back, or the next route is drawn. What is only coming in can be used at once.
 */
export function isExit(
  running: Running,
  { oldAttributes, restless }: MutationLog,
  { seen }: Survey,
  near: Element | undefined,
): boolean {
  const { animation, target, end, isEndless } = running;
  if (isEndless || restless.has(target)) return false;
  const isByStyle = animation instanceof CSSAnimation || animation instanceof CSSTransition;
  if (isByStyle && !oldAttributes.has(target) && !oldAttributes.has(parentOf(target) ?? target)) return false;
  if (fadesOut(running)) return true;
  if (seen.get(target) === false || (isByStyle && !seen.has(target))) return false;
  if (!Object.keys(end).some((name) => MOVEMENT.test(name))) return false;
  // Many things glide aside, such as the thumb of a switch or a stack of toasts, and nothing waits for them.
  const collapses = [end.height, end.maxHeight].includes('0px');
  const isPanel =
    target.closest('dialog, [role=dialog]') ?? (near && target !== near && target.contains(near));
  return !(animation instanceof CSSTransition) || collapses || Boolean(isPanel && target.textContent.trim());
}
