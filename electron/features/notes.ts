import type { Note, Subject } from '../../services/apps/notes/notes.ts';
import { ToolError } from '../../services/base/tool-error.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import type { Surface } from '../pointing/aim.ts';
import { Pins, stateOf } from '../pointing/pins.ts';
import type { Pick, Pointer } from '../pointing/pointer.ts';
import { subjectOf } from '../pointing/subject.ts';
import type { StackMaps } from '../stack-maps.ts';

/** What the window shows of the things that a note is about. */
function summaryOf({ context: { elements = [], components = [], moreElements = 0 } }: Subject) {
  const [first] = elements;
  const name = components.find(({ id }) => id === first?.componentId)?.className;
  return {
    name: typeof name === 'string' ? name : (first?.html ?? ''),
    source: first?.source?.startsWith('unknown') ? undefined : first?.source,
    count: elements.length + moreElements,
  };
}

export function notesFeature({ host }: WindowContext, pointer: Pointer, stacks: StackMaps) {
  const { notes } = host;
  const pins = new Pins(host);
  let draft: { subject: Subject; surface: Surface; pick: Pick } | undefined;

  const describe = (note: Note) => {
    const { id, text, to, takenBy, answer } = note;
    return { id, text, to, takenBy, answer, state: stateOf(note), ...summaryOf(note) };
  };

  return {
    methods: {
      /** Waits for the picker, and keeps what it gave for `send`. Undefined if the person gives up. */
      async draft() {
        const outcome = await pointer.outcome('brief');
        if (!outcome) return undefined;
        const subject = await subjectOf(host, stacks, outcome.surface, outcome.pick);
        draft = { ...outcome, subject };
        const { picture, tab } = subject;
        return {
          ...summaryOf(subject),
          picture: picture && `data:${picture.mimeType};base64,${picture.data}`,
          owner: tab?.owner.isPerson === false ? tab.owner.name : undefined,
        };
      },
      send(text: string, to?: string): void {
        if (!draft) throw new ToolError('NOT_FOUND', 'Nothing is picked.', 'Point at something first.');
        pins.add(notes.add(draft.subject, text, to), draft.surface, draft.pick.anchor);
        draft = undefined;
      },
      remove: (id: string) => notes.remove(id),
    },
    feeds: { list: live(() => host.secrets.mask(notes.list().map(describe)), [notes, 'changed']) },
  };
}
