import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';
import { z } from 'zod';
import { tryParseJson } from '../services/base/json/json.ts';

const FIRST_SIZE = { width: 1440, height: 900 };
const SETTLE_MS = 500;

const fileSchema = z.object({
  version: z.literal(1),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() }),
});

const filePath = (): string => join(app.getPath('userData'), 'bounds.json');

/** Where the window was last, moved onto a screen that is still there. */
export function startingBounds(): Partial<Rectangle> {
  const text = existsSync(filePath()) ? readFileSync(filePath(), 'utf8') : '';
  const saved = fileSchema.safeParse(tryParseJson(text)).data?.bounds;
  const { workArea } = saved ? screen.getDisplayMatching(saved) : screen.getPrimaryDisplay();
  const width = Math.min((saved ?? FIRST_SIZE).width, workArea.width);
  const height = Math.min((saved ?? FIRST_SIZE).height, workArea.height);
  if (!saved) return { width, height };
  const x = Math.max(workArea.x, Math.min(saved.x, workArea.x + workArea.width - width));
  const y = Math.max(workArea.y, Math.min(saved.y, workArea.y + workArea.height - height));
  return { x, y, width, height };
}

export function rememberBounds(window: BrowserWindow): void {
  let timer: NodeJS.Timeout | undefined;
  const save = (): void =>
    // A failure is ignored, because it only means that the window opens elsewhere next time.
    void writeFile(filePath(), JSON.stringify({ version: 1, bounds: window.getNormalBounds() })).catch(
      () => undefined,
    );
  const schedule = (): void => {
    clearTimeout(timer);
    timer = setTimeout(save, SETTLE_MS);
  };
  window.on('resize', schedule).on('move', schedule);
}
