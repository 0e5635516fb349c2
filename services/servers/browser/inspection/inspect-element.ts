import type { Box, Overview, Problem } from '../../../../client/page/inspection/types.ts';
import type { Target } from '../../../../client/page/types.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import { type Frame, unlessGone } from '../page/frames.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import type { Found } from '../targets.ts';
import { type Visit, visit } from '../tools/visit.ts';
import { askedStyles } from './asked-styles.ts';
import { Citations } from './citations.ts';
import { futileStyles } from './futile-styles.ts';
import { listenersOf, ownersOf, sourceOf } from './origin-report.ts';
import { Places } from './places.ts';
import { withStyles } from './style-session.ts';

const LISTED = 10;

export function inspectTool(pages: Pages): Handlers<'browser'>['inspect_element'] {
  return async (args, call) => {
    const here = await visit(pages, args, call);
    const { page } = here;
    const isBrief = call.detail === 'brief';
    const { frame, ref } = await findEvenIfHidden(here, args.target);
    const overview = await frame.call('overview', ref);
    const places = await Places.of(page, frame, overview);
    const origin = await places.origin(ref, true);
    const { problems, ...report } = await withStyles(frame, page.health.bound, async (session) => {
      const citations = new Citations(session, places, isBrief);
      const styles = await (args.styles?.length
        ? askedStyles(citations, ref, args.styles)
        : futileStyles(citations, ref));
      return { ...styles, problems: await citations.sentences(overview.problems) };
    });
    const outer = await throughFrames(page, frame, overview.box, isBrief);
    return {
      element: `${overview.label} [ref=${ref}]`,
      problems: [...problems, ...outer.problems],
      source: sourceOf(origin),
      owners: ownersOf(origin, isBrief),
      box: rounded(outer.box),
      listeners: [...listenersOf(origin, isBrief), ...(await receiverListeners(places, overview, isBrief))],
      ...report,
    };
  };
}

/** A click on a button's label, or on a form's submit button, is handled further out. */
async function receiverListeners(
  places: Places,
  { receiver }: Overview,
  isBrief: boolean,
): Promise<string[]> {
  if (!receiver) return [];
  const origin = await places.origin(receiver.ref, true);
  const where = `on ${receiver.label}${origin.source ? ` (${origin.source})` : ''}`;
  const lines = listenersOf(origin, isBrief);
  return lines.length > 0 ? [`${where}: ${lines.join('; ')}`] : [];
}

/** A visible element wins, unless only a hidden one has the whole name. `nth` counts on into the hidden ones. */
async function findEvenIfHidden(
  { page, targets }: Visit,
  target: Target,
): Promise<Pick<Found, 'frame' | 'ref'>> {
  const { nth, ...fields } = target;
  const shown = await targets.findAll(fields, 1);
  const isAmongShown = shown.total > (nth ?? 0);
  if (isAmongShown && shown.exact) return targets.findOne(target);
  const frames = fields.ref
    ? [targets.frameOf(fields.ref)]
    : fields.componentId
      ? [page.frames.requireMain()]
      : page.frames.list();
  const wanted = nth === undefined ? LISTED : nth + 1;
  const answers = await Promise.all(
    frames.map((frame) => frame.call('findHidden', fields, wanted).catch(unlessGone)),
  );
  const all = answers.filter((answer) => answer !== undefined && answer.total > 0);
  const exact = all.filter((answer) => answer?.exact);
  const best = exact.length > 0 || isAmongShown ? exact : all;
  const hidden = best.flatMap((answer) => answer?.elements ?? []);
  if (nth === undefined && hidden.length > 1) {
    const total = best.reduce((sum, answer) => sum + (answer?.total ?? 0), 0);
    const some = hidden
      .slice(0, LISTED)
      .map(({ role, name, ref }) => `${role} ${JSON.stringify(clip(name, 60))} [ref=${ref}]`);
    const problem = `${total} hidden elements match${total > LISTED ? ', among them' : ''}: ${some.join(', ')}.`;
    throw new ToolError('AMBIGUOUS', problem, 'Use one of these refs, or add fields or "nth" to the target.');
  }
  const chosen = hidden[isAmongShown ? (nth ?? 0) : (nth ?? 0) - shown.total];
  return chosen ? { frame: targets.frameOf(chosen.ref), ref: chosen.ref } : targets.findOne(target);
}

/** The box in the page's viewport, and what hides or covers that part of each iframe around the element. */
async function throughFrames(
  page: Page,
  frame: Frame,
  inner: Box,
  isBrief: boolean,
): Promise<{ box: Box; problems: string[] }> {
  let box = inner;
  const problems: string[] = [];
  for (const owner of await page.frames.ownersOf(frame)) {
    const corners = [box, { x: box.x + box.width, y: box.y + box.height }];
    const [start = box, end = box] = await Promise.all(
      corners.map(({ x, y }) => owner.frame.call('throughFrame', owner.ref, { x, y }, false)),
    );
    box = {
      x: Math.min(start.x, end.x),
      y: Math.min(start.y, end.y),
      width: Math.abs(end.x - start.x),
      height: Math.abs(end.y - start.y),
    };
    const found: Problem[] = await owner.frame.call('frameProblems', owner.ref, box);
    if (found.length === 0) continue;
    const places = await Places.of(page, owner.frame, await owner.frame.call('overview', owner.ref));
    const sentences = await withStyles(owner.frame, page.health.bound, (session) =>
      new Citations(session, places, isBrief).sentences(found),
    );
    problems.push(...sentences.map((sentence) => `Its iframe [ref=${owner.ref}]: ${sentence}`));
  }
  return { box, problems };
}

function rounded({ x, y, width, height }: Box): Box {
  const round = (value: number): number => Math.round(value * 10) / 10 || 0;
  return { x: round(x), y: round(y), width: round(width), height: round(height) };
}
