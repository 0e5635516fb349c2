// Gathers what an agent needs to know of the things that the person has pointed at.
import type { NoteContext, Subject } from '../../services/apps/notes/notes.ts';
import { clip } from '../../services/base/text/text.ts';
import type { Image } from '../../services/core/pipeline/replies.ts';
import type { Host } from '../../services/host/host.ts';
import { JPEG_QUALITY } from '../../services/servers/browser/backend.ts';
import type { Page } from '../../services/servers/browser/page/page.ts';
import { resolvePlaces } from '../../services/servers/neural-link/page/places.ts';
import { inspectElement } from '../inspection/element.ts';
import { inspected } from '../inspection/index.ts';
import type { StackMaps } from '../stack-maps.ts';
import type { Surface } from './aim.ts';
import type { Pick } from './pointer.ts';

const MARGIN = 24;
const MAX_PICTURE_WIDTH = 1024;
const MAX_ERRORS = 3;
/** Shared by all the components of a note. */
const COMPONENT_TOKENS = 1500;

/** A part that cannot be read is left out, so that the person can still send their words. */
const orNothing = <Value>(work: Promise<Value>): Promise<Value | undefined> => work.catch(() => undefined);

export async function subjectOf(
  host: Host,
  stacks: StackMaps,
  surface: Surface,
  pick: Pick,
): Promise<Subject> {
  const { page, session } = surface;
  const picture = page && (await orNothing(pictureOf(page, pick.area)));
  const app = session && inspected(host, session.id);
  const picked = session ? await resolvePlaces(host.sources, session, pick.elements) : pick.elements;

  const elements: NonNullable<NoteContext['elements']> = [];
  for (const element of picked) {
    const { html, text, box, ref, source } = element;
    const found = page && ((await orNothing(inspect(host, page, ref))) ?? {});
    const componentId = app && (await orNothing(app.componentOf(element)));
    elements.push({ html, text, box, ref, source: source as string | undefined, ...found, componentId });
  }
  const ids = [...new Set(elements.flatMap(({ componentId }) => componentId ?? []))];
  const components = await Promise.all(
    ids.map(async (id) => {
      const { sections, ...names } =
        (app && (await orNothing(app.component(id, COMPONENT_TOKENS / ids.length)))) ?? {};
      return { id, ...names, ...sections };
    }),
  );
  const context = {
    url: pick.url,
    region: pick.isRegion ? pick.area : undefined,
    elements,
    moreElements: pick.moreElements || undefined,
    components,
    errors: session && (await errorsOf(host, stacks, session.id)),
  };
  return {
    app: page?.app ?? session?.place.app ?? '',
    sessionId: session?.id,
    tab: page?.ownership ?? session?.tabs[0],
    context: host.secrets.mask(context),
    picture,
  };
}

async function inspect(host: Host, page: Page, ref: string | undefined) {
  const { source, owners, problems } = await inspectElement(host, { pageId: page.id, target: { ref } });
  return { source, owners, problems: problems.length > 0 ? problems : undefined };
}

function errorsOf({ bridge }: Host, stacks: StackMaps, id: string): Promise<NoteContext['errors']> {
  const lines = bridge.console
    .read(id)
    ?.lines.filter(({ type, sessionId }) => type === 'error' && sessionId === id);
  const distinct = [...new Map(lines?.map((line) => [line.message, line])).values()];
  return Promise.all(
    distinct
      .slice(-MAX_ERRORS)
      .map(async (line) => ({ message: clip(line.message, 300), at: (await stacks.map(line))?.place })),
  );
}

async function pictureOf(
  { frames, tab, cdp, emulation, health }: Page,
  area: Pick['area'],
): Promise<Image | undefined> {
  const main = frames.requireMain();
  // The picker's own marks must have left the screen.
  await main.call('drawn');
  const { view } = await main.call('viewport');
  const [x, y] = [Math.max(0, area.x - MARGIN), Math.max(0, area.y - MARGIN)];
  const width = Math.min(view.width, area.x + area.width + MARGIN) - x;
  const height = Math.min(view.height, area.y + area.height + MARGIN) - y;
  if (width < 1 || height < 1) return undefined;
  const pictureWidth = Math.min(width, MAX_PICTURE_WIDTH);
  if (tab.capture && !emulation.current.viewport)
    return {
      mimeType: 'image/jpeg',
      data: await health.bound(tab.capture({ x, y, width, height }, pictureWidth, 'jpeg')),
    };
  const part = { x: x + view.x, y: y + view.y, width, height, scale: pictureWidth / width };
  const capturing = cdp.send('Page.captureScreenshot', { format: 'jpeg', quality: JPEG_QUALITY, clip: part });
  return { mimeType: 'image/jpeg', data: (await health.bound(capturing)).data };
}
