// The peers run these functions in the page, so each must stand alone.
import type { BugStep } from '../../e2e/apps/proving/bugs/bug.ts';

/** Takes steps with synthetic events, for the tools whose only way to batch steps is a script in the page. */
export async function takeSteps(steps: BugStep[]): Promise<void> {
  const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  for (const step of steps) {
    if (step.do === 'navigate_page') {
      setTimeout(() => location.reload(), 100);
      return;
    }
    for (let tries = 0; tries < 200 && !document.querySelector(step.css); tries++) await pause(50);
    const element = document.querySelector<HTMLInputElement>(step.css);
    if (!element) throw new Error(`Nothing matches ${step.css}.`);
    if (step.do === 'click') {
      const init = { bubbles: true, cancelable: true, pointerType: 'mouse' };
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) {
        element.dispatchEvent(new PointerEvent(type, init));
      }
    } else {
      element.focus();
      if (step.do === 'fill') element.select();
      else getSelection()?.modify('move', 'forward', 'line');
      for (const text of step.do === 'fill' ? [step.value] : step.text) {
        // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else types into the focused field.
        document.execCommand('insertText', false, text);
        await pause(50);
      }
    }
    await pause(200);
  }
}

/** The text of the open dialog, or else of the page's main part, and of any toasts. */
export async function readScreen(expected: string): Promise<string> {
  const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const read = (): string => {
    const shown = (css: string) =>
      [...document.querySelectorAll<HTMLElement>(css)].filter((element) => element.checkVisibility());
    const region = shown('[role="dialog"]').at(-1) ?? shown('main')[0];
    const texts = [region, ...shown('[data-sonner-toast], .el-message')].map((part) => part?.innerText);
    return texts.join(' ').replace(/\s+/g, ' ');
  };
  for (let tries = 0; tries < 200 && !read().includes(expected); tries++) await pause(50);
  // What shows now may be about to change, as in a race.
  await pause(1200);
  return read();
}

/** The computed value of a property, and the rules that set it on the element. */
export async function readStyle(css: string, property: string): Promise<string[]> {
  for (let tries = 0; tries < 200 && !document.querySelector(css); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const element = document.querySelector(css);
  if (!element) throw new Error(`Nothing matches ${css}.`);
  const rules = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules])
    .filter((rule) => rule instanceof CSSStyleRule)
    .filter((rule) => rule.style.getPropertyValue(property) && element.matches(rule.selectorText))
    .map((rule) => `${rule.selectorText} { ${rule.style.getPropertyValue(property)} }`);
  return [getComputedStyle(element).getPropertyValue(property), ...rules];
}

/** Collects uncaught errors with their places. */
export function watchErrors(): string[] {
  const errors: string[] = [];
  addEventListener('error', ({ message, filename, lineno }) => {
    errors.push(`${message} ${new URL(filename).pathname.slice(1)}:${lineno}`);
  });
  return errors;
}

/** The source of a call of one of these functions. The compiler wraps inner functions in `__name`. */
export function callOf<Args extends unknown[]>(code: (...args: Args) => unknown, ...args: Args): string {
  return `((__name) => ${code.toString()})((inner) => inner)(...${JSON.stringify(args)})`;
}
