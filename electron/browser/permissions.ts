import type { Session, WebContents } from 'electron';
import type { Permission } from '../../services/servers/browser/backend.ts';
import type { EmbeddedTab } from './embedded-tab.ts';

/** The permissions that Chrome grants without a prompt. Fullscreen fills only the tab's view. */
const UNASKED = ['clipboard-sanitized-write', 'fullscreen', 'screen-wake-lock', 'background-sync', 'sensors'];

/** Sightline's names for Electron's permissions and kinds of media. */
const GRANTABLE: Partial<Record<string, Permission>> = {
  'clipboard-read': 'clipboard-read',
  geolocation: 'geolocation',
  notifications: 'notifications',
  video: 'camera',
  audio: 'microphone',
};

/** Electron grants every permission unless it is told otherwise. */
export function handlePermissions(partition: Session, listTabs: () => EmbeddedTab[]): void {
  const originOf = (url: string): string => URL.parse(url)?.origin ?? '';
  const allows = (contents: WebContents | null, name: string, askingOrigin = ''): boolean => {
    if (UNASKED.includes(name)) return true;
    // A check for a worker or a notification names no tab, so every tab on its origin must have the grant.
    const tabs = listTabs().filter(({ contents: own }) =>
      contents
        ? own === contents
        : own.session === partition && originOf(own.getURL()) === originOf(askingOrigin),
    );
    const permission = GRANTABLE[name];
    return (
      tabs.length > 0 &&
      tabs.every(({ contents: own, delegate }) =>
        // An agent's click must not capture the user's mouse.
        name === 'pointerLock'
          ? delegate?.isPersons()
          : permission && delegate?.allows(originOf(own.getURL()), permission),
      )
    );
  };
  partition.setPermissionRequestHandler((contents, name, decide, details) => {
    // A screen capture arrives as a `media` request without media types, and is refused.
    const names = name === 'media' && 'mediaTypes' in details ? (details.mediaTypes ?? []) : [name];
    decide(names.length > 0 && names.every((each) => allows(contents, each)));
  });
  partition.setPermissionCheckHandler((contents, name, origin, { mediaType = '' }) =>
    allows(contents, name === 'media' ? mediaType : name, origin),
  );
}
