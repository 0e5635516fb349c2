import type { Point, Target } from '../../../../client/page/types.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call, Handlers, Preview } from '../../../core/pipeline/call.ts';
import { typesCharacter } from '../../../core/secrets/typed-text.ts';
import type { BrowserDependencies } from '../dependencies.ts';
import { type Effects, withNote } from '../effects-reply.ts';
import { watchEffects } from '../effects.ts';
import { drag } from '../gestures/dragging.ts';
import { focusOn } from '../gestures/typing.ts';
import { scroll } from '../gestures/wheeling.ts';
import { parseModifiers } from '../keys.ts';
import { checkMiddleClick, checkPaste } from '../page/pasting.ts';
import { parseLogin, SIGN_IN } from '../page/sign-in.ts';
import type { Pages } from '../pages.ts';
import type { Found } from '../targets.ts';
import { checkArguments } from './argument-checks.ts';
import { fill, selectOption } from './fill.ts';
import { TextTyping } from './type-text.ts';
import { inTurn, type OnPage, pageFor, type Visit } from './visit.ts';

export const previewOf = (subject: string, target: Target | undefined, position?: Point): Preview => ({
  kind: 'text',
  subject,
  text:
    Object.entries({ ...target, ...position })
      .map(([field, value]) => `${field}: ${String(value)}`)
      .join('\n') || 'The page',
});

/**
 * Runs an action on one element, and returns its effects and target. A string from `act` becomes
 * the note.
 */
export async function actOn(
  { page, targets }: Visit,
  call: Call,
  near: Found | undefined,
  act: () => Promise<unknown>,
): Promise<Effects> {
  // The element is described while the watch begins, and before the action can change it.
  const locating = near && targets.locate(near);
  let outcome: unknown;
  const acting = watchEffects(page, call, {
    near,
    act: async () => (outcome = await Promise.resolve(locating).then(act)),
  });
  const [target, { settled, ...effects }] = await Promise.all([locating, acting]);
  return withNote({ settled, target, ...effects }, typeof outcome === 'string' ? outcome : undefined);
}

export function actionTools({ secrets }: BrowserDependencies, pages: Pages) {
  const onTarget = (
    args: OnPage & { target?: Target },
    call: Call,
    act: (visit: Visit, found: Found | undefined) => Promise<unknown>,
  ) =>
    inTurn(pages, args, call, async (visit) => {
      const found = args.target && (await visit.targets.findOne(args.target));
      return actOn(visit, call, found, () => act(visit, found));
    });

  return {
    click: {
      preview: ({ target, position }) => previewOf('Click', target, position),
      run(args, call) {
        checkArguments('click', args);
        const press = { ...args, modifiers: parseModifiers(args.modifiers) };
        return onTarget(args, call, async (visit, found) => {
          if (args.button === 'middle') await checkMiddleClick(visit, found, call);
          return visit.input.click(found, press);
        });
      },
    },
    hover: {
      preview: ({ target, position }) => previewOf('Hover over', target, position),
      run(args, call) {
        checkArguments('hover', args);
        return onTarget(args, call, ({ input }, found) => input.hover(found, args.position));
      },
    },
    drag: {
      preview: ({ target, position }) => previewOf('Drag', target, position),
      run(args, call) {
        checkArguments('drag', args);
        return inTurn(pages, args, call, async (visit) => {
          const { targets } = visit;
          const from = {
            found: args.target && (await targets.findOne(args.target)),
            position: args.position,
          };
          const to = { found: args.to && (await targets.findOne(args.to)), position: args.toPosition };
          const destination = to.found && { ...(await targets.locate(to.found)) };
          return { ...(await actOn(visit, call, from.found, () => drag(visit, from, to))), to: destination };
        });
      },
    },
    fill: {
      preview: ({ target }) => previewOf('Fill', target),
      run: (args, call) =>
        inTurn(pages, args, call, async (visit) =>
          fill(visit, call, await visit.targets.findOne(args.target), args.value, secrets),
        ),
    },
    select_option: {
      preview: ({ target, value, values }) =>
        previewOf(`Choose ${[value ?? values].flat().join(', ')}`, target),
      run(args, call) {
        checkArguments('select_option', args);
        const values = [args.value ?? args.values].flat().map(String);
        return inTurn(pages, args, call, async (visit) =>
          selectOption(visit, call, await visit.targets.findOne(args.target), values),
        );
      },
    },
    type_text: {
      preview: ({ target }) => previewOf('Type', target),
      async run(args, call) {
        const typing = new TextTyping(args.text, secrets);
        const effects = await onTarget(args, call, (visit, found) => typing.run(visit, found, call));
        return withNote(effects, typing.note);
      },
    },
    press_key: {
      // A character may be part of a password, so the approval card shows it only in the masked
      // arguments.
      preview: ({ key, target }) => previewOf(`Press ${typesCharacter(key) ? 'a key' : key}`, target),
      run(args, call) {
        checkArguments('press_key', args);
        return onTarget(args, call, async ({ input, page }, found) => {
          await checkPaste(page, args.key, call);
          await found?.frame.call('focus', found.ref);
          if (typesCharacter(args.key)) {
            const focus = await focusOn(page.frames.list());
            secrets.typed.note(call.id, args.key, focus?.isSecret ?? true);
          }
          await input.press(args.key);
        });
      },
    },
    scroll: {
      preview: ({ target }) => previewOf('Scroll', target),
      run(args, call) {
        checkArguments('scroll', args);
        const { x, y, to } = args;
        return onTarget(args, call, (visit, found) => scroll(visit, found, { x, y, to }));
      },
    },
    handle_dialog: {
      preview: ({ accept, text = '' }) => ({
        kind: 'text',
        subject: `${accept ? 'Accept' : 'Dismiss'} the dialog`,
        text,
      }),
      run({ accept, text, pageId, trace, probes }, call) {
        const page = pageFor(pages, { pageId }, call);
        const { dialog } = page.health;
        if (!dialog)
          throw new ToolError(
            'NOT_FOUND',
            'No dialog is open on this page.',
            'For a dialog that the page draws itself, use click.',
          );
        const login = accept && dialog.type === SIGN_IN ? parseLogin(text) : undefined;
        const act = async (): Promise<void> => {
          if (dialog.type === SIGN_IN) {
            page.signIn.answer(login);
            // The navigation began before this call, so nothing else would wait for it.
            await page.until(
              () => page.loading.phase !== 'leaving',
              page.context.settings.current.callTimeoutMs,
            );
            return;
          }
          if (accept && dialog.type === 'beforeunload') page.loading.expect(page.loading.destination);
          await page.cdp.send('Page.handleJavaScriptDialog', {
            accept,
            promptText: text ?? dialog.defaultText,
          });
          if (page.health.dialog === dialog) page.health.dialog = undefined;
        };
        return pages.diagnoses.afterDialog(page, { trace, probes }, () =>
          watchEffects(page, call, { resumes: true, act }),
        );
      },
    },
  } satisfies Partial<Handlers<'browser'>>;
}
