import { ToolError } from '../../services/base/tool-error.ts';
import type { Host } from '../../services/host/host.ts';
import type { InspectedApp } from './app.ts';
import { neoApp } from './neo-app.ts';
import { pageApp } from './page-app.ts';

export function inspected(host: Host, sessionId: string): InspectedApp {
  const session = host.bridge.sessions.find(sessionId);
  if (!session) throw new ToolError('NO_SESSION', 'The app is no longer connected.', 'Open it again.');
  return session.framework === 'neo' ? neoApp(host, session) : pageApp(host, session);
}
