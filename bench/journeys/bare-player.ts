import { setTimeout as sleep } from 'node:timers/promises';
import type { Point } from '../../client/page/types.ts';
import type { Step } from '../../e2e/apps/proving/journeys.ts';
import { DEFAULT_VIEWPORT } from '../../services/servers/browser/backend.ts';
import type { Cdp } from '../../services/servers/browser/cdp.ts';
import { launchChromium } from '../../services/servers/browser/headless/chromium.ts';
import { findChromium } from '../../services/servers/browser/headless/find-chromium.ts';
import { parseChord } from '../../services/servers/browser/keys.ts';
import { tempFolder } from '../../services/testing/host.ts';
import type { Player } from './player.ts';

const FRAME_MS = 17;
const DRAG_STEPS = 8;
const FIND_TIMEOUT_MS = 10_000;

/**
 * The same browser with nothing in it: no script is injected and no domain of the protocol is enabled. It sends
 * raw input and does not look at the result.
 */
export async function barePlayer(flags: string[]): Promise<Player> {
  const profile = tempFolder();
  const chromium = await launchChromium(findChromium(), profile, flags);
  const { targetId } = await chromium.cdp.send('Target.createTarget', {
    url: 'about:blank',
    newWindow: true,
  });
  const { sessionId } = await chromium.cdp.send('Target.attachToTarget', { targetId, flatten: true });
  const cdp = chromium.cdp.child(sessionId);
  await cdp.send('Emulation.setDeviceMetricsOverride', {
    ...DEFAULT_VIEWPORT,
    deviceScaleFactor: 0,
    mobile: false,
  });
  await cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true });
  await chromium.cdp.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: tempFolder() });
  const hands = new Hands(cdp);
  let point: Point = { x: 0, y: 0 };
  return {
    name: 'no Sightline',
    profile,
    open: (url) => cdp.send('Page.navigate', { url }),
    prepare: async ({ css }) => (point = await hands.pointOf(css)),
    play: (step) => hands.play(step, point).then(() => ''),
    close: () => chromium.close(),
  };
}

class Hands {
  readonly #cdp: Cdp;

  constructor(cdp: Cdp) {
    this.#cdp = cdp;
  }

  async pointOf(css: string): Promise<Point> {
    const expression = `(element => {
      element?.scrollIntoView({ block: 'nearest' });
      const box = element?.getBoundingClientRect();
      return box?.width ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : undefined;
    })(document.querySelector(${JSON.stringify(css)}))`;
    const giveUpAt = performance.now() + FIND_TIMEOUT_MS;
    while (performance.now() < giveUpAt) {
      const { result } = await this.#cdp.send('Runtime.evaluate', { expression, returnByValue: true });
      if (result.value) return result.value as Point;
      await sleep(100);
    }
    throw new Error(`The page has no ${css}, so an earlier step has failed.`);
  }

  async play(step: Step, point: Point): Promise<unknown> {
    const element = `document.querySelector(${JSON.stringify(step.css)})`;
    switch (step.do) {
      case 'click':
        return this.#click(point);
      case 'hover':
        return this.#mouse('mouseMoved', point);
      case 'fill':
        await this.#cdp.send('Runtime.evaluate', { expression: `${element}.focus(); ${element}.select()` });
        return this.#cdp.send('Input.insertText', { text: step.value ?? '' });
      case 'type_text':
        await this.#click(point);
        for (const key of step.text ?? '') await this.#press(key);
        return;
      case 'press_key':
        await this.#press(step.key ?? '');
        return;
      case 'scroll':
        return this.#cdp.send('Runtime.evaluate', { expression: `${element}.scrollTo(0, 1e9)` });
      case 'select_option':
        await this.#click(point);
        await sleep(400);
        return this.#click(await this.pointOf(step.optionCss ?? ''));
      case 'drag':
        await this.#drag(point, await this.pointOf(step.toCss ?? ''));
        return;
      case 'upload_file': {
        const expression = 'document.querySelector("input[type=file]")';
        const { objectId } = (await this.#cdp.send('Runtime.evaluate', { expression })).result;
        return this.#cdp.send('DOM.setFileInputFiles', { objectId, files: step.paths ?? [] });
      }
    }
  }

  #mouse(
    type: 'mouseMoved' | 'mousePressed' | 'mouseReleased',
    point: Point,
    isHeld = type !== 'mouseMoved',
  ) {
    const button = isHeld ? 'left' : 'none';
    return this.#cdp.send('Input.dispatchMouseEvent', { type, ...point, button, clickCount: 1 });
  }

  #click(point: Point): Promise<unknown> {
    const types = ['mouseMoved', 'mousePressed', 'mouseReleased'] as const;
    return Promise.all(types.map((type) => this.#mouse(type, point)));
  }

  async #press(chord: string): Promise<void> {
    const { modifiers, pressed } = parseChord(chord);
    await this.#cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', ...pressed, modifiers });
    await this.#cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', ...pressed, modifiers, text: undefined });
  }

  async #drag(from: Point, to: Point): Promise<void> {
    await this.#mouse('mouseMoved', from);
    await this.#mouse('mousePressed', from);
    for (let step = 1; step <= DRAG_STEPS; step++) {
      const share = step / DRAG_STEPS;
      const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      await this.#mouse('mouseMoved', point, true);
      await sleep(FRAME_MS);
    }
    await this.#mouse('mouseReleased', to);
  }
}
