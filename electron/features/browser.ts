import type { Rectangle } from 'electron';
import { ToolError } from '../../services/base/tool-error.ts';
import { webAddress } from '../../services/servers/browser/page/addresses.ts';
import type { Page } from '../../services/servers/browser/page/page.ts';
import type { Login } from '../../services/servers/browser/page/sign-in.ts';
import { EmbeddedTab } from '../browser/embedded-tab.ts';
import { followKeys, type PageKey } from '../browser/page-keys.ts';
import type { Stage } from '../browser/stage.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import type { Pointer } from '../pointing/pointer.ts';

export function browserFeature({ host, window }: WindowContext, stage: Stage, pointer: Pointer) {
  const { pages, untrusted } = host.servers.browser;
  const keyListeners = new Set<(key: PageKey) => void>();
  const passOn = (key: PageKey): void => {
    window.webContents.focus();
    for (const listener of keyListeners) listener(key);
  };
  pages.on('opened', (page) => {
    if (page.tab instanceof EmbeddedTab) followKeys(page, page.tab.contents, () => pointer.isPicking, passOn);
    // The window shows a page's dialog, so that is where the keyboard must go.
    page.cdp.on('Page.javascriptDialogOpening', () => {
      if (page.tab instanceof EmbeddedTab && page.tab.contents.isFocused()) window.webContents.focus();
    });
  });
  const pageWith = (pageId: string): Page => pages.choose(host.agents.person, pageId);
  const describe = (page: Page) => ({
    pageId: page.id,
    url: (page.url === 'about:blank' && page.loading.destination) || page.url,
    title: page.title,
    state: page.state,
    agent: page.owner.isPerson ? undefined : page.owner.name,
    takenOver: page.takenOver,
    /** The agent whose cookies the tab has. Undefined for the person's own. */
    cookiesOf: page.partition,
    groupSize: pages.groupOf(page).length,
    hotPatching: page.hotPatching,
    dialog: page.health.dialog,
    blockedUrl: page.guard.blockedUrl,
    failure: page.loading.failure === 'net::ERR_ABORTED' ? undefined : page.loading.failure,
    isEmulating: Object.keys(page.emulation.current).length > 0,
    isShown: page === stage.shown,
  });

  return {
    methods: {
      place: (area?: Rectangle) => stage.place(area),
      show: (pageId: string) => stage.show(pageWith(pageId), true),
      /** Opens a blank tab for an address, unless the address is invalid. */
      async openFor(url: string): Promise<string> {
        webAddress(url);
        return (await pages.open(host.agents.person)).id;
      },
      focus: () => stage.focus(),
      openDevTools: (pageId: string) => stage.openDevTools(pageWith(pageId)),
      setHotPatching: (pageId: string, isOn: boolean) => void (pageWith(pageId).hotPatching = isOn),
      /** Without a login, the sign-in is cancelled. */
      signIn: (pageId: string, login?: Login) => pageWith(pageId).signIn.answer(login),
      trustOrigin: (origin: string) => untrusted.trust(origin),
      dismissOrigin: (origin: string) => untrusted.dismiss(origin),
      setTakenOver(pageId: string, isTakenOver: boolean) {
        pages.setTakenOver(pageWith(pageId), isTakenOver);
        stage.show(pageWith(pageId), isTakenOver);
      },
      handTo(pageId: string, name: string) {
        const agent = host.agents.find(name);
        if (!agent) throw new ToolError('NOT_FOUND', `No agent is called ${name}.`, 'Connect it first.');
        return pages.handTo(pageWith(pageId), agent);
      },
      takeBack(pageId: string) {
        stage.show(pageWith(pageId), true);
        return pages.handTo(pageWith(pageId), host.agents.person);
      },
    },
    feeds: {
      tabs: live(() => pages.list().map(describe), [pages, 'changed'], [stage, 'changed']),
      keys(send: (key: PageKey) => void) {
        keyListeners.add(send);
        return () => void keyListeners.delete(send);
      },
      untrusted: live(() => untrusted.list(), [untrusted, 'changed']),
    },
  };
}
