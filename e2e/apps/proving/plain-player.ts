import type { Locator, Page } from '@playwright/test';
import type { Step } from './journeys.ts';

/** Plays a step with Playwright alone, and waits until its result shows. */
export async function playStep(page: Page, step: Step): Promise<void> {
  if (step.showsIn === 'download') {
    await Promise.all([
      page.waitForEvent('download', (download) => download.suggestedFilename() === step.shows),
      act(page, step),
    ]);
    return;
  }
  await act(page, step);
  if (step.showsIn === 'field') {
    await page.waitForFunction(
      (value) => [...document.querySelectorAll('input')].some((input) => input.value === value),
      step.shows,
    );
  } else {
    await shownText(page, step).first().waitFor();
  }
}

export function shownText(page: Page, { shows }: Step): Locator {
  return page.getByText(shows).filter({ visible: true });
}

async function act(page: Page, step: Step): Promise<void> {
  const { value = '', optionCss = '', text = '', key = '', toCss = '', paths = [] } = step;
  const element = page.locator(step.css);
  switch (step.do) {
    case 'click':
      return element.click();
    case 'hover':
      return element.hover();
    case 'fill':
      return element.fill(value);
    case 'select_option':
      await element.click();
      return page.locator(optionCss).click();
    case 'type_text':
      await element.click();
      return page.keyboard.type(text);
    case 'press_key':
      return step.target ? element.press(key) : page.keyboard.press(key);
    case 'scroll':
      return element.evaluate((list, to) => list.scrollTo(0, to === 'top' ? 0 : list.scrollHeight), step.to);
    case 'drag':
      return drag(page, element, page.locator(toCss));
    case 'upload_file': {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), element.click()]);
      return chooser.setFiles(paths);
    }
  }
}

/** Drag libraries follow the pointer, and miss the single jump that `dragTo` makes. */
async function drag(page: Page, from: Locator, to: Locator): Promise<void> {
  await from.hover();
  const box = await to.boundingBox();
  if (!box) throw new Error('The place to drop on is not visible.');
  await page.mouse.down();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2, { steps: 12 });
  await page.mouse.up();
  // dnd-kit swallows clicks for a moment after a drop, which a hand is too slow to notice.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 50)));
}
