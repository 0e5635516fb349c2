import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call, Handlers } from '../../../core/pipeline/call.ts';
import type { Pages } from '../pages.ts';
import { whyPrivate } from '../private-files.ts';
import type { Found } from '../targets.ts';
import { actOn } from './actions.ts';
import { inTurn, pageFor, type Visit } from './visit.ts';

const CHOOSER_WAIT_MS = 3000;

export function uploadTool(pages: Pages): Handlers<'browser'>['upload_file'] {
  return {
    preview: ({ paths }) => ({ kind: 'text', subject: 'Upload', text: paths.join('\n') }),
    async run(args, call) {
      const { url, context } = pageFor(pages, args, call);
      const files = await Promise.all(args.paths.map((path) => realFile(path, call)));
      const project = await realpath(call.project);
      const lines = await Promise.all(
        files.map(async (file) => {
          const reason = await whyPrivate(context, project, file);
          return reason ? `${file}: ${reason}` : [];
        }),
      );
      const text = lines.flat().join('\n');
      if (text)
        await call.escalate('external', { kind: 'text', subject: `Upload private files to ${url}`, text });
      return inTurn(pages, args, call, async (visit) => {
        const found = await visit.targets.findOne(args.target);
        return actOn(visit, call, found, () => give(visit, found, files));
      });
    },
  };
}

/** Resolves symlinks, so that a link in the project cannot disguise a file outside it. */
async function realFile(path: string, { project }: Call): Promise<string> {
  const file = await realpath(resolve(project, path)).catch(() => undefined);
  if (file && (await stat(file)).isFile()) return file;
  throw new ToolError('NOT_FOUND', `${path} is not a file.`, `A relative path starts from ${project}.`);
}

async function give({ page, input }: Visit, found: Found, files: string[]): Promise<void> {
  const { frame, ref } = found;
  const { cdp } = frame;
  const requireRoom = (isMultiple: boolean): void => {
    if (files.length > 1 && !isMultiple)
      throw new ToolError('INVALID_ARGUMENT', 'This input takes one file.', 'Give one path.');
  };
  const field = await frame.call('fileInput', ref);
  if (field) {
    requireRoom(field.multiple);
    await frame.withHandle(field.ref, (objectId) => cdp.send('DOM.setFileInputFiles', { objectId, files }));
    return;
  }
  const opened = once(cdp, 'Page.fileChooserOpened', { signal: AbortSignal.timeout(CHOOSER_WAIT_MS) }).catch(
    () => [],
  );
  await input.click(found);
  const [chooser] = (await opened) as Protocol.Page.FileChooserOpenedEvent[];
  if (!chooser) {
    throw new ToolError(
      'CONFLICT',
      'The target was clicked, and opened no file chooser.',
      'Aim at the file input: {css: "input[type=file]"}.',
    );
  }
  if (!chooser.backendNodeId) {
    throw new ToolError(
      'UNSUPPORTED',
      'The target opened a dialog of the File System Access API, which no tool can answer, so it was cancelled.',
      'Use a file input if the page has one: {css: "input[type=file]"}.',
    );
  }
  page.ui.noteChooserAnswered();
  requireRoom(chooser.mode === 'selectMultiple');
  await page.health.bound(cdp.send('DOM.setFileInputFiles', { backendNodeId: chooser.backendNodeId, files }));
}
