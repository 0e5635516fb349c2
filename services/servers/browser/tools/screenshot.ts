import type { Box } from '../../../../client/page/types.ts';
import { plural } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Args } from '../../../core/catalog/operations.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import { asImage } from '../../../core/pipeline/replies.ts';
import { JPEG_QUALITY } from '../backend.ts';
import { lastFrame } from '../headless/last-frame.ts';
import { type Frame, unlessGone } from '../page/frames.ts';
import type { Pages } from '../pages.ts';
import type { Found } from '../targets.ts';
import { type Visit, visit } from './visit.ts';

/** Chromium cannot draw a taller surface. */
const MAX_HEIGHT = 16_000;
/** How long a change may take to be drawn. */
const DRAWING_MS = 250;

export function screenshotTool(pages: Pages): Handlers<'browser'>['take_screenshot'] {
  return async (args, call) => {
    const current = await visit(pages, args, call);
    const { page } = current;
    if (!args.target && !args.fullPage) return takePicture(current, args);
    const found = args.target && (await current.targets.findOne(args.target));
    // Capturing content out of view needs scrolling or resizing. A read must not change the page,
    // so both are hidden and undone.
    const around = found ? [found, ...(await page.frames.ownersOf(found.frame))] : [];
    const frames = page.frames.list();
    try {
      await Promise.all([
        ...frames.map((frame) => frame.call('beginUnobserved').catch(unlessGone)),
        ...around.map(({ frame, ref }) => frame.call('holdScroll', ref)),
      ]);
      return await takePicture(current, args, found);
    } finally {
      await restore(frames);
      page.action.touchedAt = performance.now();
    }
  };
}

function restore(frames: Frame[]): Promise<unknown> {
  const calls = frames.flatMap((frame) => [frame.call('restoreScroll'), frame.call('endUnobserved')]);
  return Promise.all(calls.map((call) => call.catch(unlessGone)));
}

async function takePicture(current: Visit, args: Args<'browser', 'take_screenshot'>, found?: Found) {
  const { fullPage = false, maxSize, format = 'jpeg' } = args;
  const { page } = current;
  const box = found && (await boxOf(current, found));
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
  // The fast capture methods copy the last frame, which may predate the last action.
  const mayBeStale =
    box !== undefined || page.link.isNeo || performance.now() - page.action.touchedAt < DRAWING_MS;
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
  const tooTall =
    wanted.height > MAX_HEIGHT &&
    `Only the first ${MAX_HEIGHT} of ${Math.round(wanted.height)} px. Scroll for the rest.`;
  // Scrolling a pane to draw all of it would run the app's own code, so the reply says what is left out.
  const cutPanes =
    (found ?? fullPage) &&
    (await (found?.frame ?? page.frames.requireMain()).call('describeCutPanes', found?.ref));
  return asImage({
    mimeType: `image/${format}`,
    data,
    width,
    height: Math.round(area.height * scale),
    scale: Math.round(scale * 1000) / 1000,
    note:
      [tooTall, cutPanes, wanted === whole && (await describeCutFrames(current))].filter(Boolean).join(' ') ||
      undefined,
  });
}

async function describeCutFrames({ page }: Visit): Promise<string | undefined> {
  const sizes = await Promise.all(
    page.frames
      .list()
      .slice(1)
      .map((frame) => frame.call('viewport').catch(unlessGone)),
  );
  const cut = sizes.filter(
    (size) => size && size.view.height > 1 && size.whole.height > size.view.height + 1,
  );
  return cut.length > 0
    ? `The picture is cut in ${plural(cut.length, 'iframe')} with more to scroll.`
    : undefined;
}

async function boxOf({ targets }: Visit, { frame, ref }: Found): Promise<Box> {
  const { x, y, width, height } = await frame.call('boxOf', ref);
  // An iframe may be scaled, so both corners are carried through it.
  const from = await targets.toViewport(frame, { x, y }, false);
  const to = await targets.toViewport(frame, { x: x + width, y: y + height }, false);
  return {
    x: Math.min(from.x, to.x),
    y: Math.min(from.y, to.y),
    width: Math.abs(to.x - from.x),
    height: Math.abs(to.y - from.y),
  };
}
