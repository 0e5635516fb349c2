import { Bot, Cpu } from 'lucide-react';
import { type CSSProperties, useCallback, useState } from 'react';
import type { Rect } from '../../../client/protocol.ts';
import type { SessionInfo } from '../../../services/apps/bridge/app-session.ts';
import { useAgents } from '../../agents/state.ts';
import { useFeed } from '../../host.ts';
import { counted } from '../../ui/format.ts';
import { nameOf, runtimeOf, toneAt } from './describe.ts';
import { boundsOf, column, connect, fit } from './geometry.ts';

const MARGIN = 16;
const GAP = 8;
const AGENT_HEIGHT = 28;
const WORKER_HEIGHT = 44;
const TITLE_HEIGHT = 17;

const at = ({ x, y, width, height }: Rect): CSSProperties => ({ left: x, top: y, width, height });

function useSize() {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const measure = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() =>
      setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [size, measure] as const;
}

/** The windows whose place is known, largest first, so that none is hidden behind a larger one. */
function placedWindows(sessions: SessionInfo[]) {
  return sessions
    .flatMap((session, index) =>
      session.windows.flatMap(({ windowId, outerRect, innerRect }) => {
        const rect = [outerRect, innerRect].find((one) => one && one.width > 0 && one.height > 0);
        return rect
          ? [{ key: `${session.sessionId} ${windowId}`, appName: nameOf(session), index, rect }]
          : [];
      }),
    )
    .sort((a, b) => b.rect.width * b.rect.height - a.rect.width * a.rect.height);
}

/** Agents, the workers that they talk to, and those workers' windows on a map of the screens. */
export function Topology({ sessions }: { sessions: SessionInfo[] }) {
  const placeOf = (id?: string): number => sessions.findIndex(({ sessionId }) => sessionId === id);
  // Agents are sorted in the order of their apps, so that their lines do not cross.
  const agents = useAgents()
    .filter(({ connected }) => connected)
    .sort((a, b) => placeOf(a.sessionId) - placeOf(b.sessionId));
  const displays = useFeed('desktop.displays') ?? [];
  const [{ width, height: room }, measure] = useSize();

  const height = Math.max(
    room,
    Math.max(agents.length * (AGENT_HEIGHT + GAP), sessions.length * (WORKER_HEIGHT + GAP)) + MARGIN,
  );
  const band = (from: number, to: number): Rect => ({
    x: MARGIN + (width - 2 * MARGIN) * from,
    y: MARGIN,
    width: (width - 2 * MARGIN) * (to - from),
    height: height - 2 * MARGIN,
  });
  const agentBoxes = column(agents.length, band(0, 0.16), AGENT_HEIGHT, GAP);
  const workerBoxes = column(sessions.length, band(0.23, 0.47), WORKER_HEIGHT, GAP);
  const windows = placedWindows(sessions);
  const toMap = fit(boundsOf([...displays, ...windows.map(({ rect }) => rect)]), band(0.53, 1));

  const links = [
    ...agents.map(({ name, sessionId, state, tone }, index) => ({
      key: `agent ${name}`,
      from: agentBoxes[index],
      to: workerBoxes[placeOf(sessionId)],
      tone: state === 'idle' ? 'neutral' : tone,
    })),
    ...windows.map(({ key, index, rect }) => ({
      key,
      from: workerBoxes[index],
      to: toMap(rect),
      tone: toneAt(index),
    })),
  ];

  return (
    <div
      ref={measure}
      className="topology scroll"
      role="figure"
      aria-label="Agents, workers and windows"
      tabIndex={0}
    >
      {width > 0 && (
        <>
          {displays.map((display, index) => (
            <div key={index} className="display" style={at(toMap(display))} />
          ))}
          <svg width={width} height={height} aria-hidden>
            {links.map(
              ({ key, from, to, tone }) =>
                from && to && <path key={key} d={connect(from, to)} data-tone={tone} />,
            )}
          </svg>
          {agents.map(({ name, tone }, index) => (
            <div
              key={name}
              className="node row"
              data-tone={tone}
              style={agentBoxes[index] && at(agentBoxes[index])}
            >
              <Bot />
              <span className="truncate">{name}</span>
            </div>
          ))}
          {sessions.map((session, index) => (
            <div
              key={session.sessionId}
              className="node row"
              data-tone={toneAt(index)}
              style={workerBoxes[index] && at(workerBoxes[index])}
            >
              <Cpu />
              <div className="grow">
                <div className="truncate">
                  <strong>{nameOf(session)}</strong>
                </div>
                <div className="muted truncate">
                  {runtimeOf(session)} ·{' '}
                  {session.drag ? 'dragging' : counted(session.windows.length, 'window')}
                </div>
              </div>
            </div>
          ))}
          {windows.map(({ key, appName, index, rect }, order) => {
            const box = toMap(rect);
            const size = `${Math.round(rect.width)} × ${Math.round(rect.height)}`;
            const label = `${appName}: ${size} at ${Math.round(rect.x)}, ${Math.round(rect.y)}`;
            // Windows that start at the same corner would hide each other's titles.
            const above = windows
              .slice(0, order)
              .map((other) => toMap(other.rect))
              .filter(({ x, y }) => Math.abs(x - box.x) < 60 && Math.abs(y - box.y) < TITLE_HEIGHT).length;
            return (
              <div
                key={key}
                className="app-window"
                role="img"
                aria-label={label}
                title={label}
                data-tone={toneAt(index)}
                style={at(box)}
              >
                <div className="row" style={{ height: TITLE_HEIGHT, marginTop: above * TITLE_HEIGHT }}>
                  <span className="truncate grow">{appName}</span>
                  <span className="numeric">{size}</span>
                </div>
              </div>
            );
          })}
        </>
      )}
    </div>
  );
}
