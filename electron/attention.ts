import { app, nativeImage, Notification } from 'electron';
import { plural } from '../services/base/text/text.ts';
import type { ApprovalRequest } from '../services/core/pipeline/approvals.ts';
import { iconPath, reveal } from './control-window.ts';
import { isOnWayland } from './desktop-setup.ts';
import { live, type WindowContext } from './ipc/feature.ts';
import { attentionFor } from './platform.ts';

/** Alerts the user to a waiting request with a badge, the window's title and a notification. */
export function drawAttention({ host: { approvals, settings }, window }: WindowContext): void {
  let shown: { id: string; notification?: Notification } | undefined;
  let bounce: number | undefined;

  function insist(isNotified: boolean): void {
    const way = attentionFor({
      platform: process.platform,
      isVisible: window.isVisible() || window.isMinimized(),
      isFocused: window.isFocused(),
      wantsNotice: settings.current.notifications,
      isNotified,
    });
    if (way === 'bounce') bounce ??= app.dock?.bounce('critical');
    if (way === 'show' && isOnWayland()) window.show();
    else if (way === 'show') window.showInactive();
    if (way === 'show' || way === 'flash') window.flashFrame(true);
  }

  function relent(): void {
    if (bounce !== undefined) app.dock?.cancelBounce(bounce);
    bounce = undefined;
    window.flashFrame(false);
  }

  function notify({ agent, tool }: ApprovalRequest): Notification | undefined {
    if (!settings.current.notifications || !Notification.isSupported()) return undefined;
    // Some desktops interpret markup in the body, so the name that the agent chose goes in the
    // title.
    const notification = new Notification({
      title: `${agent} asks for approval`,
      body: `It waits to call ${tool}.`,
      icon: iconPath('app'),
      silent: window.isFocused(),
    });
    notification.on('click', () => reveal(window));
    notification.on('failed', () => shown?.notification === notification && insist(false)).show();
    return notification;
  }

  live(
    () => approvals.list(),
    [approvals, 'changed'],
  )((waiting) => {
    const count = waiting.length;
    app.setBadgeCount(count);
    window.setTitle(count > 0 ? `(${count}) Sightline` : 'Sightline');
    if (process.platform === 'win32') {
      const badge = count > 0 ? nativeImage.createFromPath(iconPath('tray-waiting')) : null;
      window.setOverlayIcon(badge, `${plural(count, 'request')} waiting`);
    }

    // One notification stands for the whole queue, so that a burst of requests is one interruption.
    const [first] = waiting;
    if (first?.id === shown?.id) return;
    shown?.notification?.close();
    shown = first && { id: first.id, notification: notify(first) };
    relent();
    if (shown) insist(shown.notification !== undefined);
  });
}
