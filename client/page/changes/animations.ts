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
  return roots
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

export const moves = ({ end }: Running): boolean => Object.keys(end).some((name) => MOVEMENT.test(name));
