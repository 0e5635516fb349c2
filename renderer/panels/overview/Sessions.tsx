import { AppWindow } from 'lucide-react';
import type { SessionInfo } from '../../../services/apps/bridge/app-session.ts';
import { CopyButton } from '../../ui/Button.tsx';
import { Status } from '../../ui/labels.tsx';
import { frameworkOf, nameOf, relationOf, toneAt } from './describe.ts';

export function Sessions({ sessions }: { sessions: SessionInfo[] }) {
  return (
    <div className="sessions">
      <table className="table" aria-label="Sessions">
        <thead>
          <tr>
            <th>App</th>
            <th>Framework</th>
            <th>Environment</th>
            <th>Origin</th>
            <th>Health</th>
            <th className="end">Session</th>
          </tr>
        </thead>
        <tbody>
          {sessions.map((session, index) => (
            <tr key={session.sessionId}>
              <th scope="row">
                <div className="row" data-tone={toneAt(index)}>
                  <AppWindow className="toned" />
                  <span className="truncate">{nameOf(session)}</span>
                  {relationOf(session, sessions) && (
                    <span className="truncate muted">{relationOf(session, sessions)}</span>
                  )}
                </div>
              </th>
              <td className="truncate">{frameworkOf(session)}</td>
              <td className="truncate">{session.registration?.environment}</td>
              <td className="truncate muted" title={session.origin}>
                {session.origin?.replace(/^https?:\/\//, '')}
              </td>
              <td className="truncate">
                <Status tone={session.health === 'ok' ? 'ok' : 'danger'}>
                  {session.health === 'ok' ? 'healthy' : session.health}
                </Status>
              </td>
              <td>
                <div className="row tight">
                  <code className="muted grow end">{session.sessionId.slice(-4)}</code>
                  <CopyButton text={session.sessionId} label={`Copy the session id of ${session.appName}`} />
                </div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
