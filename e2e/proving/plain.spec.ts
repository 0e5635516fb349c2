import { expect, type Page, test } from '@playwright/test';
import { JOURNEYS, type Step, type Target } from '../apps/proving/journeys.ts';
import { playStep, shownText } from '../apps/proving/plain-player.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { launchChromium } from '../support/control-center.ts';

for (const name of ['react', 'vue'] as const) {
  test(`the ${name} journey plays without Sightline`, async () => {
    test.slow();
    const app = await serveProving(name);
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      page.setDefaultTimeout(40_000);
      const problems = watchProblems(page, app.url);
      await page.goto(app.url);
      for (const step of JOURNEYS[name]) {
        await test.step(step.title, async () => {
          await checkBefore(page, step);
          await playStep(page, step);
        });
      }
      expect(problems).toEqual([]);
    } finally {
      await browser.close();
      await app.close();
    }
  });
}

function watchProblems(page: Page, origin: string): string[] {
  const problems: string[] = [];
  let loads = 0;
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    if (['error', 'warning'].includes(message.type())) problems.push(message.text());
  });
  page.on('request', (request) => {
    if (!request.url().includes(origin)) problems.push(`Fetched ${request.url()}`);
  });
  page.on('load', () => {
    if (++loads > 1) problems.push('The page reloaded.');
  });
  return problems;
}

/** Other players rely on what a step says of itself. */
async function checkBefore(page: Page, step: Step): Promise<void> {
  await expectSameElement(page, step.css, step.target ?? { css: step.css });
  if (typeof step.to === 'object') await expectSameElement(page, step.toCss, step.to);
  if (!step.shownBefore) expect(await shownText(page, step).count(), `"${step.shows}" is new`).toBe(0);
}

async function expectSameElement(page: Page, css: string, target: Target): Promise<void> {
  const element = page.locator(css);
  await element.waitFor();
  await expect(locate(page, target)).toHaveCount(1);
  await expect(locate(page, target).and(element.locator('xpath=descendant-or-self::*'))).toHaveCount(1);
}

function locate(page: Page, { role, name, text, css }: Target) {
  // Element Plus puts an asterisk before the label of a required field.
  if (role) return page.getByRole(role as any, { name: new RegExp(`^(\\* ?)?${name}$`) });
  return text ? page.getByText(text, { exact: true }) : page.locator(css);
}
