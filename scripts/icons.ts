// Draws the PNG icons from resources/icons/app.svg. Run it with `npx tsx scripts/icons.ts` after a change.
import { readFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import which from 'which';

const FOLDER = 'resources/icons';
const TRAY_SIZE = 18;

const app = readFileSync(`${FOLDER}/app.svg`, 'utf8');
const dot = '<circle cx="49" cy="15" r="13" fill="#f5a623" stroke="#fff" stroke-width="4"/>';
const trayIcons = {
  tray: app,
  'tray-waiting': app.replace('</svg>', `${dot}</svg>`),
  'tray-paused': app.replace('<svg', '<svg filter="grayscale(1)"'),
};

const browser = await chromium.launch({ executablePath: which.sync('chromium') });
const page = await browser.newPage();

async function draw(name: string, svg: string, size: number): Promise<void> {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<body style="margin: 0">${svg}</body>`);
  await page.screenshot({ path: `${FOLDER}/${name}.png`, omitBackground: true });
}

await draw('app', app, 512);
for (const [name, svg] of Object.entries(trayIcons)) {
  await draw(name, svg, TRAY_SIZE);
  await draw(`${name}@2x`, svg, TRAY_SIZE * 2);
}
await browser.close();
