import type { Box, Target } from '../../../client/page/types.ts';
import type { Handlers } from '../../pipeline/call.ts';
import { asImage } from '../../pipeline/replies.ts';
import { ToolError } from '../../pipeline/tool-error.ts';
import type { Pages } from '../pages.ts';
import { type Visit, visit } from './visit.ts';

/** Chromium cannot draw a taller surface. */
const MAX_HEIGHT = 16_000;
const JPEG_QUALITY = 80;

export function screenshotTool(pages: Pages): Handlers<'browser'>['take_screenshot'] {
  return async (args, call) => {
    const { target, fullPage = false, maxSize, format = 'jpeg' } = args;
    const current = await visit(pages, args, call);
    const { page } = current;
    const box = target && (await boxOf(current, target));
    const { view, whole, ratio } = await page.frames.requireMain().call('viewport');
    const wanted = box ? { ...box, x: box.x + view.x, y: box.y + view.y } : fullPage ? whole : view;
    const area = { ...wanted, height: Math.min(wanted.height, MAX_HEIGHT) };
    if (area.width < 1 || area.height < 1) throw new ToolError('CONFLICT', 'The target has no size.', 'Aim at an element around it.');

    const scale = Math.min(ratio, maxSize / area.width, (2 * maxSize) / area.height);
    const isInView = area.x >= view.x && area.y >= view.y && area.x + area.width <= view.x + view.width && area.y + area.height <= view.y + view.height;
    const { data } = await page.health.bound(
      page.cdp.send('Page.captureScreenshot', {
        format,
        quality: format === 'jpeg' ? JPEG_QUALITY : undefined,
        optimizeForSpeed: true,
        clip: { ...area, scale: scale / ratio },
        captureBeyondViewport: !isInView,
      }),
    );
    return asImage({
      mimeType: `image/${format}`,
      data,
      width: Math.round(area.width * scale),
      height: Math.round(area.height * scale),
      scale: Math.round(scale * 1000) / 1000,
      note: wanted.height > MAX_HEIGHT ? `Only the first ${MAX_HEIGHT} of ${Math.round(wanted.height)} px. Scroll for the rest.` : undefined,
    });
  };
}

async function boxOf({ targets }: Visit, target: Target): Promise<Box> {
  const { frame, ref } = await targets.findOne(target);
  const box = await frame.call('boxOf', ref);
  return { ...box, ...(await targets.toViewport(frame, box, false)) };
}
