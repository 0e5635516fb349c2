import type { PageMethods, ResultOf } from '../../services/apps/bridge/peer.ts';
import { ToolError } from '../../services/base/tool-error.ts';
import type { Stage } from '../browser/stage.ts';
import { reveal } from '../control-window.ts';
import type { WindowContext } from '../ipc/feature.ts';
import { type Aim, type Surface, surfaceOf } from './aim.ts';

export type Pick = NonNullable<ResultOf<PageMethods['await_pick']>['pick']>;

/** Runs the picker in one page at a time. */
export class Pointer {
  readonly #context: WindowContext;
  readonly #stage: Stage;
  #surface?: Surface;

  constructor(context: WindowContext, stage: Stage) {
    this.#context = context;
    this.#stage = stage;
    // After a reload of the window, nobody waits for the pick.
    context.window.webContents.on('did-start-loading', () => void this.cancel());
  }

  get isPicking(): boolean {
    return this.#surface !== undefined;
  }

  /** The tab is shown only once its picker runs, so that no click can act in it. */
  async start(aim: Aim, isMultiple: boolean): Promise<void> {
    await this.cancel();
    const surface = surfaceOf(this.#context.host, aim);
    await surface.request('pick_element', { multiple: isMultiple });
    this.#surface = surface;
    if (!surface.page) return;
    this.#stage.show(surface.page, true);
    this.#stage.focus();
  }

  async cancel(): Promise<void> {
    const surface = this.#surface;
    this.#surface = undefined;
    // A page that has gone has no picker to stop.
    await surface?.request('pick_element', { cancel: true }).catch(() => undefined);
  }

  /** Undefined if the person gives up, or the page leaves. */
  async outcome(detail: 'brief' | 'full'): Promise<{ pick: Pick; surface: Surface } | undefined> {
    const surface = this.#surface;
    if (!surface) return undefined;
    try {
      while (this.#surface === surface) {
        const { picking, pick } = await surface.request('await_pick', { detail });
        if (picking || this.#surface !== surface) continue;
        if (pick && !surface.page) reveal(this.#context.window);
        this.#context.window.webContents.focus();
        return pick && { pick, surface };
      }
    } catch (error) {
      if (ToolError.from(error).code !== 'APP_GONE') throw error;
    } finally {
      if (this.#surface === surface) void this.cancel();
    }
    return undefined;
  }
}
