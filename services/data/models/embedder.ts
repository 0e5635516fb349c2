import { head } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { EmbeddingSettings } from '../../core/settings/model-settings.ts';

/** No supported model reads this many characters, so longer texts are cut to save time. */
const MAX_CHARACTERS = 4000;

export interface EmbedderStatus {
  state: 'off' | 'idle' | 'downloading' | 'loading' | 'ready' | 'failed';
  model?: string;
  width?: number;
  /** The download's progress, in percent. */
  progress?: number;
  error?: string;
}

export interface Embedding {
  /** One for each text, or undefined where the model refuses that text. */
  vectors: (Float32Array | undefined)[];
  /** Why the model refused a text, if it refused any. */
  refusal?: string;
  /** The length of each vector, or zero if every text was refused. */
  width: number;
  /** The checksum of the model's weights, or `unknown` for an endpoint. */
  checksum: string;
}

/** Where vectors come from: a model in a worker, or an endpoint. */
export interface VectorSource {
  readonly activity?: Pick<EmbedderStatus, 'state' | 'progress'>;
  compute(texts: string[], signal: AbortSignal): Promise<Omit<Embedding, 'width'>>;
  close?(): Promise<void>;
}

export class Embedder {
  /** The model's name, with every setting that changes the vectors that it produces. */
  readonly name: string;
  readonly #settings: EmbeddingSettings;
  readonly #source: VectorSource;
  #outcome: EmbedderStatus = { state: 'idle' };

  constructor(model: string, settings: EmbeddingSettings, source: VectorSource) {
    const { revision, pooling, documentPrefix } = settings;
    const variant = [revision, pooling !== 'mean' && pooling, documentPrefix].filter(Boolean).join(', ');
    this.name = variant ? `${model} (${variant})` : model;
    this.#settings = settings;
    this.#source = source;
  }

  get status(): EmbedderStatus {
    return { ...(this.#source.activity ?? this.#outcome), model: this.name };
  }

  async embed(
    texts: string[],
    options: { purpose: 'query' | 'document'; signal: AbortSignal },
  ): Promise<Embedding> {
    const prefix = this.#settings[`${options.purpose}Prefix`];
    // Some endpoints refuse an empty text.
    const inputs = texts.map((text) => prefix + (head(text, MAX_CHARACTERS) || ' '));
    try {
      const { vectors, refusal, checksum } = await this.#source.compute(inputs, options.signal);
      const given = vectors.filter((vector) => vector !== undefined);
      const width = given[0]?.length ?? 0;
      const isSound = (vector: Float32Array): boolean =>
        width > 0 && vector.length === width && vector.every(Number.isFinite);
      if (vectors.length !== texts.length || !given.every(isSound)) {
        throw new ToolError(
          'UNAVAILABLE',
          `${this.name} did not give one sound vector for each text.`,
          'Check that it is an embedding model.',
        );
      }
      this.#outcome = { state: 'ready', width: width || this.#outcome.width };
      return { vectors, refusal, width, checksum };
    } catch (error) {
      if (!options.signal.aborted) this.#outcome = { state: 'failed', error: ToolError.from(error).message };
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#source.close?.();
  }
}
