import { CircleX, Dot, Info, Layers, type LucideIcon, TriangleAlert, X } from 'lucide-react';
import { useCallback } from 'react';
import type { ConsoleLevel } from '../../../client/protocol.ts';
import { invoke } from '../../host.ts';
import { CopyButton, IconButton } from '../../ui/Button.tsx';
import { Secrets } from '../../ui/Secrets.tsx';
import { clock, visible } from '../../ui/format.ts';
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
  repeats?: number;
}

export function ConsoleLine({ at, level, app, message, stack, repeats = 1 }: LineProps) {
  const { icon: Icon, tone } = LEVELS[level];
  return (
    <div className="entry" data-tone={tone}>
      <time>{clock(at)}</time>
      <Icon role="img" aria-label={level} />
      <span className="who muted truncate">{app}</span>
      <code className="truncate grow">{message.slice(0, ROW_LENGTH)}</code>
      {stack && (
        <Badge>
          <Layers />
          stack
        </Badge>
      )}
      {repeats > 1 && <Badge tone="accent">×{repeats.toLocaleString('en')}</Badge>}
    </div>
  );
}

export function ConsoleLineDetails(props: LineProps & { onClose: () => void }) {
  const { message, stack: generated, app, sessionId, onClose } = props;
  const load = useCallback(
    async () => generated && invoke('console.mapStack', sessionId, generated),
    [sessionId, generated],
  );
  const mapped = useLoaded(load);
  const stack = mapped.loading ? generated : (mapped.value ?? generated);
  // A stack usually starts with the message.
  const text = stack?.includes(message) ? stack : [message, stack].filter(Boolean).join('\n');
  const tools = (
    <>
      <span className="muted truncate grow">{app}</span>
      <CopyButton text={text} />
      <IconButton icon={X} label="Close details" onClick={onClose} />
    </>
  );
  return (
    <Pane title="Message" tools={tools}>
      <div className="scroll padded stack details">
        <Secrets value={text}>{(shown) => <pre className="prose">{visible(shown)}</pre>}</Secrets>
      </div>
    </Pane>
  );
}
