import type { Box, Target } from '../../../client/page/types.ts';
import type { Handlers } from '../../pipeline/call.ts';
import { asImage } from '../../pipeline/replies.ts';
import { ToolError } from '../../pipeline/tool-error.ts';
import { JPEG_QUALITY } from '../backend.ts';
import { lastFrame } from '../headless/last-frame.ts';
import type { Pages } from '../pages.ts';
import { type Visit, visit } from './visit.ts';

/** Chromium cannot draw a taller surface. */
const MAX_HEIGHT = 16_000;
/** How long a change may take to be drawn. */
const DRAWING_MS = 250;

export function screenshotTool(pages: Pages): Handlers<'browser'>['take_screenshot'] {
  return async (args, call) => {
    const { target, fullPage = false, maxSize, format = 'jpeg' } = args;
    const current = await visit(pages, args, call);
    const { page } = current;
    const box = target && (await boxOf(current, target));
    const { view, whole, ratio } = await page.frames.requireMain().call('viewport');
    const wanted = box ? { ...box, x: box.x + view.x, y: box.y + view.y } : fullPage ? whole : view;
    const area = { ...wanted, height: Math.min(wanted.height, MAX_HEIGHT) };
    if (area.width < 1 || area.height < 1)
      throw new ToolError('CONFLICT', 'The target has no size.', 'Aim at an element around it.');

    const scale = Math.min(ratio, maxSize / area.width, (2 * maxSize) / area.height);
    const isInView =
      area.x >= view.x &&
      area.y >= view.y &&
      area.x + area.width <= view.x + view.width &&
      area.y + area.height <= view.y + view.height;
    const { tab, cdp, health, emulation } = page;
    const width = Math.round(area.width * scale);
    // The quick ways copy the last frame, which may be from before the last action.
    const mayBeStale =
      box !== undefined || page.link.isNeo || performance.now() - page.touchedAt < DRAWING_MS;
    const capture = async (): Promise<string> => {
      if (!tab.isEmbedded && wanted === view && format === 'jpeg' && !mayBeStale) {
        const frame = await lastFrame(cdp, width);
        if (frame) return frame;
      }
      if (tab.capture && isInView && !emulation.current.viewport) {
        if (mayBeStale) await page.frames.requireMain().call('drawn');
        const { round } = Math;
        const part = {
          x: round(area.x - view.x),
          y: round(area.y - view.y),
          width: round(area.width),
          height: round(area.height),
        };
        return tab.capture(part, width, format);
      }
      const quality = format === 'jpeg' ? JPEG_QUALITY : undefined;
      const clip = { ...area, scale: scale / ratio };
      const options = { format, quality, clip, optimizeForSpeed: true, captureBeyondViewport: !isInView };
      return (await cdp.send('Page.captureScreenshot', options)).data;
    };
    const data = await health.bound(capture());
    return asImage({
      mimeType: `image/${format}`,
      data,
      width,
      height: Math.round(area.height * scale),
      scale: Math.round(scale * 1000) / 1000,
      note:
        wanted.height > MAX_HEIGHT
          ? `Only the first ${MAX_HEIGHT} of ${Math.round(wanted.height)} px. Scroll for the rest.`
          : undefined,
    });
  };
}

async function boxOf({ targets }: Visit, target: Target): Promise<Box> {
  const { frame, ref } = await targets.findOne(target);
  const box = await frame.call('boxOf', ref);
  return { ...box, ...(await targets.toViewport(frame, box, false)) };
}
