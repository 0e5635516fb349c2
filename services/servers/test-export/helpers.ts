// The functions that an exported test carries with it, so that it needs nothing but Playwright.
import { INCLUDES, PHRASES_IN } from './screen-text.ts';

/** A page has come to rest when its text has stayed the same for this long. */
export const REST_MS = 700;
export const REST_TRIES = 5;

const TEXT_HELPER = `const expect = baseExpect.extend({
  async toShow(scope, words) {
    const read = () => scope.locator('body').evaluate(phrasesIn).then((all) => includes(all, words), () => undefined);
    const holds = await baseExpect.poll(read).toBe(!this.isNot).then(() => true, () => false);
    const message = () => \`The page \${this.isNot ? 'still shows' : 'does not show'} "\${words}".\`;
    return { pass: this.isNot ? !holds : holds, message };
  },
});

/** Looks for whole phrases, whatever their spacing, so "Saved" is not found in "Not Saved". */
${INCLUDES}

${PHRASES_IN}`;

const FOLLOW_HELPER = `/** Collects the errors that pages do not catch, and can wait for a page to come to rest. */
function follow(context, knownErrors = []) {
  const [errors, requests] = [[], new Set()];
  context.on('weberror', (event) => {
    const { message } = event.error();
    if (!knownErrors.some((known) => known.includes(message.slice(0, 100)))) errors.push(message);
  });
  context.on('request', (request) => /fetch|xhr/.test(request.resourceType()) && requests.add(request));
  for (const end of ['requestfinished', 'requestfailed']) context.on(end, (request) => requests.delete(request));
  async function settled(page) {
    for (let tries = 0; tries < ${REST_TRIES}; tries++) {
      const before = await page.locator('body').innerText();
      await page.waitForTimeout(${REST_MS});
      if (requests.size === 0 && before === (await page.locator('body').innerText())) return;
    }
  }
  return { errors, settled };
}`;

const SECRET_HELPER = `function secret(name) {
  const value = process.env[name];
  if (value === undefined) throw new Error(\`Set \${name} in the environment.\`);
  return value;
}`;

const CHOOSE_HELPER = `/** Clicks options of an ARIA combobox or listbox. */
async function choose(scope, control, labels) {
  for (const label of labels) {
    const option = scope.getByRole('option', { name: label, exact: true }).first();
    if (!(await option.isVisible())) {
      await control.press('ArrowDown');
      const takesText = await control.evaluate((element) => element.matches('input:read-write:not([inputmode=none])'));
      if (takesText) await control.fill(label);
    }
    await option.click();
  }
  if (await scope.locator('[aria-multiselectable=true]').first().isVisible()) await control.page().keyboard.press('Escape');
}`;

const PASTE_HELPER = `/** A code editor indents what is typed, and takes what is pasted as it is. */
function paste(editor, value) {
  return editor.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, value);
}`;

const FOCUS_HELPER = `function focusAtEnd(field) {
  return field.evaluate((element) => {
    if (element.matches(':focus')) return;
    element.focus();
    getSelection().modify('move', 'forward', 'documentboundary');
  });
}`;

const DRAG_HELPER = `/** Drags slowly enough for libraries that need a hold, a distance or several moves. */
async function drag(page, from, to) {
  const pointOf = async ({ element, position }) => {
    if (!element) return position;
    await element.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await element.boundingBox();
    return { x: x + (position?.x ?? width / 2), y: y + (position?.y ?? height / 2) };
  };
  const start = await pointOf(from);
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.waitForTimeout(400);
  const end = await pointOf(to);
  await page.mouse.move(end.x, end.y, { steps: 12 });
  await page.waitForTimeout(200);
  await page.mouse.move(end.x, end.y);
  await page.mouse.up();
}`;

const HELPERS = {
  '.toShow(': TEXT_HELPER,
  ' follow(': FOLLOW_HELPER,
  'await choose(': CHOOSE_HELPER,
  'await paste(': PASTE_HELPER,
  'await focusAtEnd(': FOCUS_HELPER,
  'await drag(': DRAG_HELPER,
  "secret('": SECRET_HELPER,
};

export function helpersFor(body: string): string[] {
  return Object.entries(HELPERS).flatMap(([use, helper]) => (body.includes(use) ? helper : []));
}
