import { ACCOUNT } from '../journeys.ts';
import type { AppCopy } from './app-copy.ts';
import type { Bug } from './bug.ts';

export interface Browser {
  open(url: string): Promise<unknown>;
  /** Takes the source of a function. */
  evaluate(source: string): Promise<string>;
}

export const READY = { react: 'main h1', vue: '.el-table__row' };
const READY_TIMEOUT_MS = 60_000;

const SIGN_IN = `async () => {
  localStorage.clear();
  document.cookie = 'roastery-preferences=; Path=/; Max-Age=0';
  const headers = { 'Content-Type': 'application/json' };
  await fetch('/api/session', { method: 'POST', headers, body: ${JSON.stringify(JSON.stringify(ACCOUNT))} });
}`;

/** Leaves the app, so that no edit reloads the page, and signs in, which gives the session fresh data. */
export async function leaveApp(browser: Browser, app: AppCopy): Promise<void> {
  await browser.open(`${app.url}api/session`);
  await browser.evaluate(SIGN_IN);
}

export async function openStartPage(browser: Browser, app: AppCopy, bug: Bug): Promise<void> {
  await browser.open(new URL(bug.path, app.url).href);
  await waitUntil(browser, `document.querySelector('${READY[bug.app]}')`);
}

/** Each call is short, since the tools limit the time of a script. */
export async function waitUntil(browser: Browser, condition: string): Promise<void> {
  const giveUpAt = Date.now() + READY_TIMEOUT_MS;
  const poll = `async () => {
    for (let tries = 0; tries < 20; tries++) {
      if (${condition}) return 'It ' + 'holds';
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }`;
  while (!(await browser.evaluate(poll)).includes('It holds')) {
    if (Date.now() > giveUpAt) throw new Error(`This never became true: ${condition}`);
  }
}
