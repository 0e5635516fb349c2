import type { Target } from '../../../client/page/types.ts';
import type { HostContext } from '../../host/context.ts';
import type { Call, Handlers, Preview } from '../../pipeline/call.ts';
import { ToolError } from '../../pipeline/tool-error.ts';
import { type Effects, watchEffects, withNote } from '../effects.ts';
import { parseChord, parseModifiers } from '../keys.ts';
import type { Pages } from '../pages.ts';
import type { Found } from '../targets.ts';
import { fill } from './fill.ts';
import { inTurn, type OnPage, pageFor, type Visit } from './visit.ts';

export const previewOf = (subject: string, target: Target | undefined): Preview => ({
  kind: 'text',
  subject,
  text:
    Object.entries(target ?? {})
      .map(([field, value]) => `${field}: ${String(value)}`)
      .join('\n') || 'The page',
});

/** The effects of something done to one element, which they name. */
export async function actOn(
  { page, targets }: Visit,
  call: Call,
  near: Found | undefined,
  act: () => Promise<unknown>,
): Promise<Effects> {
  // The element is described while the watch begins, and before the action can change it.
  const locating = near && targets.locate(near);
  const acting = watchEffects(page, call, { near, act: () => Promise.resolve(locating).then(act) });
  const [target, { settled, ...effects }] = await Promise.all([locating, acting]);
  return { settled, target, ...effects };
}

export function actionTools({ secrets }: HostContext, pages: Pages) {
  const onTarget = (
    args: OnPage & { target: Target },
    call: Call,
    act: (visit: Visit, found: Found) => Promise<unknown>,
  ) =>
    inTurn(pages, args, call, async (visit) => {
      const found = await visit.targets.findOne(args.target);
      return actOn(visit, call, found, () => act(visit, found));
    });

  return {
    click: {
      preview: ({ target }) => previewOf('Click', target),
      run(args, call) {
        const press = { ...args, modifiers: parseModifiers(args.modifiers) };
        return onTarget(args, call, ({ input }, found) => input.click(found, press));
      },
    },
    hover: {
      preview: ({ target }) => previewOf('Hover over', target),
      run: (args, call) => onTarget(args, call, ({ input }, found) => input.hover(found)),
    },
    drag: {
      preview: ({ target }) => previewOf('Drag', target),
      run: (args, call) =>
        inTurn(pages, args, call, async (visit) => {
          const [from, to] = [await visit.targets.findOne(args.target), await visit.targets.findOne(args.to)];
          const destination = await visit.targets.locate(to);
          return {
            ...(await actOn(visit, call, from, () => visit.input.drag(from, to))),
            to: { ...destination },
          };
        }),
    },
    fill: {
      preview: ({ target }) => previewOf('Fill', target),
      run: (args, call) =>
        inTurn(pages, args, call, async (visit) =>
          fill(visit, call, await visit.targets.findOne(args.target), args.value, secrets),
        ),
    },
    press_key: {
      preview: ({ key, target }) => previewOf(`Press ${key}`, target),
      run(args, call) {
        parseChord(args.key);
        return inTurn(pages, args, call, async (visit) => {
          const found = args.target && (await visit.targets.findOne(args.target));
          return actOn(visit, call, found, async () => {
            await found?.frame.call('focus', found.ref);
            await visit.input.press(args.key);
          });
        });
      },
    },
    scroll: {
      preview: ({ target }) => previewOf('Scroll', target),
      run: (args, call) =>
        inTurn(pages, args, call, async (visit) => {
          const { target, x, y, to } = args;
          if ([target, x, y, to].every((given) => given === undefined)) {
            throw new ToolError(
              'INVALID_ARGUMENT',
              'Nothing says where to scroll.',
              'Give "target", "x", "y" or "to".',
            );
          }
          const found = target && (await visit.targets.findOne(target));
          const frame = found?.frame ?? visit.page.frames.requireMain();
          let position: string | undefined;
          const effects = await actOn(visit, call, found, async () => {
            position = await frame.call('scroll', found?.ref, { x, y, to });
            await frame.call('awaitFrames');
          });
          return withNote(effects, position);
        }),
    },
    handle_dialog: {
      preview: ({ accept, text = '' }) => ({
        kind: 'text',
        subject: `${accept ? 'Accept' : 'Dismiss'} the dialog`,
        text,
      }),
      run({ accept, text, pageId }, call) {
        const page = pageFor(pages, { pageId }, call);
        const { dialog } = page.health;
        if (!dialog)
          throw new ToolError(
            'NOT_FOUND',
            'No dialog is open on this page.',
            'For a dialog that the page draws itself, use click.',
          );
        const act = async (): Promise<void> => {
          if (accept && dialog.type === 'beforeunload') page.loading.expect(page.loading.destination);
          await page.cdp.send('Page.handleJavaScriptDialog', {
            accept,
            promptText: text ?? dialog.defaultText,
          });
          if (page.health.dialog === dialog) page.health.dialog = undefined;
        };
        return watchEffects(page, call, { resumes: true, act });
      },
    },
  } satisfies Partial<Handlers<'browser'>>;
}
