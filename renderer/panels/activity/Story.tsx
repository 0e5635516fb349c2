import { useCallback, useState } from 'react';
import { invoke } from '../../host.ts';
import { Dialog, DialogHeader } from '../../ui/Dialog.tsx';
import { JsonTree } from '../../ui/JsonTree.tsx';
import { LineList } from '../../ui/LineList.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import {
  changeLines,
  type Effects,
  errorLines,
  probeLines,
  requestLines,
  writeLines,
} from './story-lines.ts';

function Pictures({ callId }: { callId: string }) {
  const { value } = useLoaded(useCallback(() => invoke('activity.pictures', callId), [callId]));
  const [enlarged, setEnlarged] = useState<[title: string, source: string]>();
  const pictures = Object.entries({ Before: value?.before, After: value?.after }).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  if (pictures.length === 0) return null;
  const close = (): void => setEnlarged(undefined);
  return (
    <div className="pictures">
      {pictures.map(([title, source]) => (
        <figure key={title}>
          <figcaption className="eyebrow">{title}</figcaption>
          <button type="button" title="Enlarge" onClick={() => setEnlarged([title, source])}>
            <img src={source} alt={`The page ${title.toLowerCase()} the action`} />
          </button>
        </figure>
      ))}
      {enlarged && (
        <Dialog label={enlarged[0]} wide onClose={close}>
          <DialogHeader title={enlarged[0]} onClose={close} />
          <img src={enlarged[1]} alt={`The page ${enlarged[0].toLowerCase()} the action`} />
        </Dialog>
      )}
    </div>
  );
}

/** What an action did, in the order in which a person would ask. */
export function Story({ callId, effects }: { callId: string; effects: Effects }) {
  const { target, note, components = [], stores = [], trace, timeline } = effects;
  const changes = changeLines(effects);
  const state = [...components, ...stores];
  return (
    <>
      {target && (
        <p className="prose">
          On the {target.role} <strong>{target.name || target.css}</strong>
        </p>
      )}
      <Pictures callId={callId} />
      <LineList title="Errors" lines={errorLines(effects)} />
      <LineList
        title="What changed"
        lines={changes.length > 0 ? changes : [note ?? 'Nothing that can be seen.']}
      />
      <LineList title="Requests" lines={requestLines(effects)} />
      <LineList title="Step by step" lines={timeline} />
      <LineList title="Values that were written" lines={writeLines(effects)} />
      <LineList title="Code that ran" lines={trace?.ran} />
      <LineList title="Probes" lines={probeLines(effects)} />
      {state.length > 0 && (
        <section aria-label="Components and stores">
          <h3 className="eyebrow">Components and stores</h3>
          <JsonTree value={state} depth={3} />
        </section>
      )}
    </>
  );
}
