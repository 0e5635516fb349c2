import { invoke } from '../host.ts';
import { visible } from './format.ts';
import { piecesOf, type Place } from './places.ts';
import { attempt } from './toasts.ts';

export function PlaceLink({ file, line, project, text }: Place & { project?: string; text?: string }) {
  return (
    <button
      type="button"
      className="place"
      title="Open in your editor"
      onClick={() =>
        attempt(invoke('desktop.openPlace', file, line, ...(project === undefined ? [] : [project])))
      }
    >
      {visible(text ?? `${file}:${line}`)}
    </button>
  );
}

/** Text in which each `path:line` opens in the developer's editor. */
export function Linked({ text }: { text: string }) {
  return piecesOf(text).map(({ text: part, place }, index) =>
    place ? <PlaceLink key={index} {...place} text={part} /> : visible(part),
  );
}
