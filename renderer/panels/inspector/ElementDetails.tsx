import { RotateCw } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { Result } from '../../../services/core/catalog/operations.ts';
import { invoke } from '../../host.ts';
import { IconButton } from '../../ui/Button.tsx';
import { type Line, LineList } from '../../ui/LineList.tsx';
import { Linked } from '../../ui/Linked.tsx';
import { Notice } from '../../ui/labels.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import { useSettled } from '../../ui/useSettled.ts';

type Styles = Result<'browser', 'inspect_element'>['styles'];
type Declaration = NonNullable<NonNullable<Styles[string]>['winner']>;

function describe({ selector, value, source, when, inheritedFrom, why }: Declaration): string {
  const parts = [
    `${selector} { ${value} }`,
    when,
    inheritedFrom && `from ${inheritedFrom}`,
    source,
    why && `(${why})`,
  ];
  return parts.filter(Boolean).join(' ');
}

function linesOf(styles: Styles): Line[] {
  return Object.entries(styles).flatMap(
    ([name, { value, winner, alsoSetBy = [], lost = [], variables = {}, note }]) => [
      { mark: `${name}:`, text: [value, note].filter(Boolean).join(' '), tone: 'teal' as const },
      ...[winner ?? [], alsoSetBy]
        .flat()
        .map((each) => ({ mark: '  wins', text: describe(each), tone: 'ok' as const })),
      ...lost.map((each) => ({ mark: '  loses', text: describe(each), tone: 'danger' as const })),
      ...Object.entries(variables).map(([variable, text]) => ({ mark: `  ${variable}:`, text })),
    ],
  );
}

interface ElementDetailsProps {
  pageId: string;
  componentId: string;
  /** Without it, the component's first element is shown. */
  elementRef?: string;
}

/** What `inspect_element` knows. It is too costly to poll, so it is read on request. */
export function ElementDetails({ pageId, componentId, elementRef }: ElementDetailsProps) {
  const [typed, setTyped] = useState('');
  const names = useSettled(typed);
  const load = useCallback(() => {
    const target = elementRef === undefined ? { componentId } : { ref: elementRef };
    return invoke('inspector.element', {
      pageId,
      target,
      styles: names.match(/[\w-]+/g) ?? undefined,
    });
  }, [pageId, componentId, elementRef, names]);
  const { value, error, reload } = useLoaded(load);

  return (
    <section className="stack" aria-label="Element">
      <div className="row">
        <h3 className="grow">Element</h3>
        <IconButton icon={RotateCw} label="Read the element again" onClick={reload} />
      </div>
      {error && <p className="muted">{error}</p>}
      {value && (
        <>
          <p className="mono prose">
            <Linked text={`${value.element.replace(/ \[ref=\w+\]$/, '')} ${value.source}`} />
          </p>
          <p className="muted numeric">
            {value.box.width} × {value.box.height} at {value.box.x}, {value.box.y}
          </p>
          {value.problems.map((problem) => (
            <Notice key={problem} tone="warn">
              <Linked text={problem} />
            </Notice>
          ))}
        </>
      )}
      <input
        aria-label="CSS properties"
        placeholder="Explain CSS, such as color"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      {value && (
        <div className="stack mono">
          <LineList title="Styles" lines={linesOf(value.styles)} />
          <LineList title="Rules" lines={value.rules} />
          <LineList title="Listeners" lines={value.listeners} />
          <LineList title="Rendered by" lines={value.owners} />
        </div>
      )}
    </section>
  );
}
