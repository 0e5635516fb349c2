import { CircleX, Dot, Info, Layers, type LucideIcon, TriangleAlert, X } from 'lucide-react';
import { useCallback } from 'react';
import type { ConsoleLevel } from '../../../client/protocol.ts';
import { invoke } from '../../host.ts';
import { CopyButton, IconButton } from '../../ui/Button.tsx';
import { Linked } from '../../ui/Linked.tsx';
import { Secrets } from '../../ui/Secrets.tsx';
import { Time } from '../../ui/Time.tsx';
import { Badge, type Tone } from '../../ui/labels.tsx';
import { Pane } from '../../ui/layout.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';

/** No row is wide enough to show more characters than this. */
const ROW_LENGTH = 400;

const LEVELS: Record<ConsoleLevel, { icon: LucideIcon; tone: Tone }> = {
  log: { icon: Dot, tone: 'neutral' },
  info: { icon: Info, tone: 'accent' },
  warn: { icon: TriangleAlert, tone: 'warn' },
  error: { icon: CircleX, tone: 'danger' },
};

interface LineProps {
  at: number;
  level: ConsoleLevel;
  app: string;
  sessionId: string;
  message: string;
  stack?: string;
  callStack?: string;
  tab?: string;
  repeats?: number;
}

function useMapped({ sessionId, stack, callStack }: LineProps) {
  const load = useCallback(
    async () =>
      (stack ?? callStack) ? invoke('console.mapStack', { sessionId, stack, callStack }) : undefined,
    [sessionId, stack, callStack],
  );
  const { value, loading } = useLoaded(load);
  return { mapped: loading ? undefined : value, loading };
}

/** Rows are reused in a flood, so only those with a stack pay for the lookup. */
function Origin(props: LineProps) {
  const place = useMapped(props).mapped?.place;
  if (place === undefined)
    return (
      props.stack && (
        <Badge>
          <Layers />
          stack
        </Badge>
      )
    );
  return (
    <code className="origin muted truncate" title={place}>
      {place.slice(place.lastIndexOf('/') + 1)}
    </code>
  );
}

export function ConsoleLine(props: LineProps) {
  const { at, level, app, tab, message, stack, callStack, repeats = 1 } = props;
  const { icon: Icon, tone } = LEVELS[level];
  return (
    <div className="entry" data-tone={tone}>
      <Time at={at} />
      <Icon role="img" aria-label={level} />
      <span className="who muted truncate">{app}</span>
      {tab && <span className="muted mono">{tab}</span>}
      <code className="truncate grow">{message.slice(0, ROW_LENGTH)}</code>
      {(stack ?? callStack) && <Origin {...props} />}
      {repeats > 1 && <Badge tone="accent">×{repeats.toLocaleString('en')}</Badge>}
    </div>
  );
}

export function ConsoleLineDetails(props: LineProps & { onClose: () => void }) {
  const { message, app, tab, onClose } = props;
  const { mapped, loading } = useMapped(props);
  const stack = mapped?.stack ?? props.stack ?? props.callStack;
  // A stack usually starts with the message.
  const text = stack?.includes(message) ? stack : [message, stack].filter(Boolean).join('\n');
  const tools = (
    <>
      <span className="muted truncate grow">{[app, tab].filter(Boolean).join(' · ')}</span>
      <CopyButton text={text} />
      <IconButton icon={X} label="Close details" onClick={onClose} />
    </>
  );
  return (
    <Pane title="Message" tools={tools}>
      <div className="scroll padded stack details">
        <Secrets value={text}>
          {(shown) => (
            <pre className="prose">
              <Linked text={shown} />
            </pre>
          )}
        </Secrets>
        {stack && !mapped && !loading && (
          <p className="muted">
            This is from an earlier run, so its lines are those of the compiled scripts.
          </p>
        )}
      </div>
    </Pane>
  );
}
