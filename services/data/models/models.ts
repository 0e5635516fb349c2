import { join, resolve } from 'node:path';
import { expandHome } from '../../base/files/folders.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { EmbeddingSettings } from '../../core/settings/model-settings.ts';
import type { Settings } from '../../core/settings/settings.ts';
import { Embedder } from './embedder.ts';
import { EndpointVectors } from './endpoint-vectors.ts';
import { type ChatRequest, completeChat } from './endpoint.ts';
import { LocalModel } from './local-model.ts';
import { DEFAULT_MODEL } from './model-files.ts';

export interface Chat {
  /** The chat model's name, or undefined if none is configured. */
  model?: string;
  complete(request: ChatRequest): Promise<string>;
}

/** The models that the settings name. None is loaded or called before it has work. */
export class Models {
  readonly #home: string;
  readonly #settings: Settings;
  #current?: { settings: string; embedder?: Embedder };

  constructor(home: string, settings: Settings) {
    this.#home = home;
    this.#settings = settings;
  }

  get embedder(): Embedder | undefined {
    const { embeddings } = this.#settings.current;
    const settings = JSON.stringify(embeddings);
    if (this.#current?.settings !== settings) {
      void this.close();
      this.#current = { settings, embedder: this.#createEmbedder(embeddings) };
    }
    return this.#current.embedder;
  }

  get chat(): Chat {
    const { chat } = this.#settings.current;
    return {
      model: chat?.model,
      async complete(request) {
        if (chat) return completeChat(chat, request);
        throw new ToolError('UNAVAILABLE', 'No chat model is set.', 'Set "chat" in config.json.');
      },
    };
  }

  async close(): Promise<void> {
    await this.#current?.embedder?.close();
  }

  #createEmbedder(settings: EmbeddingSettings): Embedder | undefined {
    const { provider, url, apiKeyEnv, folder, revision, pooling } = settings;
    if (provider === 'none') return undefined;
    const model = settings.model ?? folder ?? DEFAULT_MODEL;
    if (url) return new Embedder(model, settings, new EndpointVectors({ url, model, apiKeyEnv }));
    const cached = join(this.#home, 'models', `${model}@${revision ?? 'main'}`.replace(/[^\w.@-]/g, '--'));
    const source = folder
      ? { folder: resolve(this.#home, expandHome(folder)) }
      : { folder: cached, hub: { model, revision } };
    return new Embedder(model, settings, new LocalModel({ ...source, pooling }));
  }
}
