import type { Args } from '../../core/catalog/operations.ts';
import { type Effects, locatorOf, scopeOf, searchOf, type Target } from './locators.ts';
import { isSecretKeystroke } from './secret-keystrokes.ts';
import type { SourceText } from './source-text.ts';

interface Step {
  page: string;
  effects: Effects;
  source: SourceText;
  /** Absent if the call named no element, or its result does not say which. */
  element?: string;
  /** What an `evaluate` must give. */
  result?: unknown;
}

type Replayed =
  | 'navigate_page'
  | 'click'
  | 'hover'
  | 'fill'
  | 'select_option'
  | 'type_text'
  | 'press_key'
  | 'drag'
  | 'scroll'
  | 'upload_file'
  | 'wait_for'
  | 'evaluate'
  | 'emulate'
  | 'close_page';

/** Undefined for a call that cannot be replayed. */
type Action<Tool extends Replayed> = (args: Args<'browser', Tool>, step: Step) => string[] | undefined;

const TOGGLES = ['checkbox', 'radio', 'switch'];
const HISTORY = { back: 'goBack', forward: 'goForward', reload: 'reload' };

const onElement = ({ element }: Step, call: string): string[] | undefined =>
  element === undefined ? undefined : [`await ${element}.${call};`];

const optionsOf = ({ source }: Step, options: object): string => source.value(options).replace(/^\{\}$/, '');

const inputOf = (text: string, { source, effects: { target } }: Step): string =>
  target?.secret ? source.secret(text, target.name || 'password') : source.string(text, target?.name);

/** Replays the options that were clicked. Playwright's own `selectOption` knows only `<select>`. */
function choose({
  page,
  element,
  source,
  effects: { target, chosen = [], dropped },
}: Step): string[] | undefined {
  if (!target || !element || dropped) return undefined;
  return [`await choose(${scopeOf(page, target, source)}, ${element}, ${source.value(chosen)});`];
}

function setValue(value: Args<'browser', 'fill'>['value'], step: Step): string[] | undefined {
  const { target, chosen, enteredBy } = step.effects;
  if (!target || enteredBy === 'arrows') return undefined;
  if (chosen) return choose(step);
  if (TOGGLES.includes(target.role)) {
    return onElement(step, /^(?:true|on|yes|1|checked)$/i.test(String(value)) ? 'check()' : 'uncheck()');
  }
  if (target.select) return onElement(step, `selectOption(${step.source.value([value].flat().map(String))})`);
  const text = inputOf(String(value), step);
  if (!enteredBy || !step.element) return onElement(step, `fill(${text})`);
  return [
    `await ${step.element}.press('ControlOrMeta+a');`,
    enteredBy === 'paste'
      ? `await paste(${step.element}, ${text});`
      : `await ${step.page}.keyboard.type(${text}, { delay: 20 });`,
  ];
}

/** Each browser tool as Playwright calls. */
export const ACTIONS: { [Tool in Replayed]: Action<Tool> } = {
  navigate_page: ({ action = 'reload' }, { page }) => [`await ${page}.${HISTORY[action]}();`],

  close_page: (_, { page }) => [`await ${page}.close();`],

  click({ target, position, button, double, modifiers }, step) {
    const [method, keys] = [double ? 'dblclick' : 'click', modifiers?.split('+') ?? []];
    if (target || !position) {
      return onElement(
        step,
        `${method}(${optionsOf(step, { button, modifiers: modifiers && keys, position })})`,
      );
    }
    const hold = (change: string) =>
      keys.map((key) => `await ${step.page}.keyboard.${change}(${step.source.string(key)});`);
    const given = [position.x, position.y, ...(button ? [step.source.value({ button })] : [])];
    return [...hold('down'), `await ${step.page}.mouse.${method}(${given.join(', ')});`, ...hold('up')];
  },

  hover: ({ target, position }, step) =>
    target || !position
      ? onElement(step, `hover(${optionsOf(step, { position })})`)
      : [`await ${step.page}.mouse.move(${position.x}, ${position.y});`],

  fill: ({ value }, step) => setValue(value, step),

  select_option: ({ value, values }, step) => setValue(value ?? values ?? [], step),

  type_text: ({ text }, step) => [
    ...(step.element ? [`await focusAtEnd(${step.element});`] : []),
    `await ${step.page}.keyboard.type(${inputOf(text, step)}, { delay: 20 });`,
  ],

  press_key({ key }, step) {
    const { page, source, effects } = step;
    if (isSecretKeystroke(key, effects.target)) {
      const password = source.secret(key, effects.target?.name || 'password');
      return (
        onElement(step, `pressSequentially(${password})`) ?? [`await ${page}.keyboard.type(${password});`]
      );
    }
    return (
      onElement(step, `press(${source.string(key)})`) ?? [
        `await ${page}.keyboard.press(${source.string(key)});`,
      ]
    );
  },

  drag({ position, toPosition }, { page, element, effects, source }) {
    const to = effects.to && locatorOf(page, effects.to as Target, source);
    const place = (locator?: string, offset?: object): string =>
      `{ ${[locator && `element: ${locator}`, offset && `position: ${source.value(offset)}`].filter(Boolean).join(', ')} }`;
    return [`await drag(${page}, ${place(element, position)}, ${place(to, toPosition)});`];
  },

  scroll({ x, y, to }, step) {
    if (x === undefined && y === undefined && !to) return onElement(step, 'scrollIntoViewIfNeeded()');
    const move = to ? `scrollTo(0, ${to === 'top' ? 0 : 1e9})` : `scrollBy(${x ?? 0}, ${y ?? 0})`;
    return (
      onElement(step, `evaluate((element) => element.${move})`) ?? [
        `await ${step.page}.evaluate(() => ${move});`,
      ]
    );
  },

  upload_file: ({ paths }, step) => onElement(step, `setInputFiles(${step.source.value(paths)})`),

  wait_for({ target, gone }, { page, source }) {
    const locator = searchOf(page, target, source);
    return locator ? [`await expect(${locator}).${gone ? 'toBeHidden' : 'toBeVisible'}();`] : undefined;
  },

  evaluate({ expression }, { page, result, source }) {
    const run = `await ${page}.evaluate(${source.string(selfContained(expression))})`;
    return [result === undefined ? `${run};` : `expect(${run}).toBe(${source.value(result)});`];
  },

  emulate({ viewport, colorScheme, network, mocks = [], permissions, geolocation, reset }, { page, source }) {
    const routes = mocks.map(({ url, method, status, headers, body }) => {
      const pattern = url.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replaceAll('*', '.*');
      const fulfil = `route.fulfill(${source.value({ status, headers, [typeof body === 'string' ? 'body' : 'json']: body })})`;
      const answer = method
        ? `route.request().method() === ${source.string(method.toUpperCase())} ? ${fulfil} : route.fallback()`
        : fulfil;
      return `await ${page}.route(new RegExp(${source.string(pattern)}), (route) => ${answer});`;
    });
    return [
      reset && `await ${page}.unrouteAll();`,
      viewport && `await ${page}.setViewportSize({ width: ${viewport.width}, height: ${viewport.height} });`,
      colorScheme &&
        `await ${page}.emulateMedia(${source.value({ colorScheme: colorScheme === 'system' ? null : colorScheme })});`,
      (network ?? reset) && `await ${page}.context().setOffline(${String(network === 'offline')});`,
      (permissions ?? reset) && `await ${page}.context().clearPermissions();`,
      permissions && `await ${page}.context().grantPermissions(${source.value(permissions)});`,
      geolocation && `await ${page}.context().grantPermissions(['geolocation']);`,
      geolocation && `await ${page}.context().setGeolocation(${source.value(geolocation)});`,
      ...routes,
    ].filter((line) => typeof line === 'string');
  },
};

/** Sightline's `evaluate` also calls a function and allows `await`; Playwright's takes a plain expression. */
function selfContained(expression: string): string {
  const code = expression.trim().replace(/;$/, '');
  if (/^(async\s*)?(function\b|(\([^()]*\)|\w+)\s*=>)/.test(code)) return `(${code})()`;
  return /\bawait\b/.test(code) && !code.startsWith('(async') ? `(async () => (${code}))()` : code;
}
