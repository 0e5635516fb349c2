import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { appUserModelId, attentionFor, desktopEntry } from './platform.ts';

test.each([
  ['darwin', {}, 'bounce'],
  ['darwin', { isFocused: true }, 'none'],
  ['win32', {}, 'show'],
  ['win32', { isVisible: true }, 'flash'],
  ['win32', { wantsNotice: false }, 'flash'],
  ['linux', {}, 'flash'],
  ['linux', { isNotified: false }, 'show'],
] as const)(
  'on %s, closed to the tray but for %j, a request gets attention by %s',
  (platform, change, way) => {
    const closed = { isVisible: false, isFocused: false, wantsNotice: true, isNotified: true };
    expect(attentionFor({ platform, ...closed, ...change })).toBe(way);
  },
);

test("the app's id on Windows is that of its installer's shortcut", () => {
  expect(readFileSync('electron-builder.yml', 'utf8')).toContain(`appId: ${appUserModelId(true, 'a.exe')}\n`);
  expect(appUserModelId(false, 'a.exe')).toBe('a.exe');
});

test('a path stays one argument in the desktop file', () => {
  expect(desktopEntry(['/my apps/100%/$x'], '/icon.png')).toContain(String.raw`Exec="/my apps/100%%/\\$x"`);
});
