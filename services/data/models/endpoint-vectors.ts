import { head } from '../../base/text/text.ts';
import type { VectorSource } from './embedder.ts';
import { type Endpoint, EndpointError, requestEmbeddings } from './endpoint.ts';

/** The default limit of Text Embeddings Inference. The size shrinks if a server refuses it. */
const FIRST_BATCH_SIZE = 32;
/**
 * If a text is still refused at this length, its content is the cause, so it is not cut further.
 */
const SHORTEST_TEXT = 64;
/** Any working endpoint embeds this. */
const PROBE = 'ping';

/** A text's vector, or why the endpoint refuses the text. */
type Outcome = Float32Array | EndpointError;

/**
 * Gets vectors from an endpoint whose limits are unknown. Servers refuse a long text or a large
 * batch with 400, 413, 422 or 500, so neither status nor message distinguishes a refusal from an
 * outage. To tell them apart, this class sends a second request with one short text.
 */
export class EndpointVectors implements VectorSource {
  readonly #endpoint: Endpoint;
  #batchSize = FIRST_BATCH_SIZE;
  /** Texts of at least this length are sent alone, because the server has refused one that long. */
  #doubtfulLength = Infinity;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  async compute(texts: string[], signal: AbortSignal) {
    const outcomes = new Map<string, Outcome>();
    let waiting = [...new Set(texts)];
    while (waiting.length > 0) {
      const batch = this.#nextBatch(waiting);
      const answers = await this.#embed(batch, signal);
      batch.forEach((text, index) => outcomes.set(text, answers[index] as Outcome));
      waiting = waiting.filter((text) => !outcomes.has(text));
    }
    const inOrder = texts.map((text) => outcomes.get(text));
    return {
      vectors: inOrder.map((outcome) => (outcome instanceof Float32Array ? outcome : undefined)),
      refusal: inOrder.find((outcome) => outcome instanceof EndpointError)?.message,
      checksum: 'unknown',
    };
  }

  #nextBatch(waiting: string[]): string[] {
    const short = waiting.filter(({ length }) => length < this.#doubtfulLength);
    return short.length > 0 ? short.slice(0, this.#batchSize) : waiting.slice(0, 1);
  }

  async #embed(batch: string[], signal: AbortSignal): Promise<Outcome[]> {
    const answer = await this.#ask(batch, signal);
    if (!(answer instanceof EndpointError)) return answer;
    await this.#requireWorking(signal);
    return this.#embedInParts(batch, signal);
  }

  /**
   * Retries a refused batch in halves. A single text is first retried whole, in case the failure
   * was temporary.
   */
  async #embedInParts(batch: string[], signal: AbortSignal): Promise<Outcome[]> {
    if (batch.length === 1) return [await this.#embedStartOf(batch.join(), signal)];
    const middle = Math.ceil(batch.length / 2);
    const outcomes: Outcome[] = [];
    let wereBothTaken = true;
    for (const half of [batch.slice(0, middle), batch.slice(middle)]) {
      const answer = await this.#ask(half, signal);
      wereBothTaken &&= !(answer instanceof EndpointError);
      outcomes.push(...(answer instanceof EndpointError ? await this.#embedInParts(half, signal) : answer));
    }
    // Both halves were accepted, so the batch was refused for its size.
    if (wereBothTaken) this.#batchSize = Math.min(this.#batchSize, middle);
    return outcomes;
  }

  async #embedStartOf(text: string, signal: AbortSignal): Promise<Outcome> {
    for (let length = text.length; ; length = Math.ceil(length / 2)) {
      const answer = await this.#ask([head(text, length)], signal);
      if (!(answer instanceof EndpointError)) {
        if (length < text.length) this.#doubtfulLength = Math.min(this.#doubtfulLength, length * 2);
        return answer[0] as Outcome;
      }
      if (length > SHORTEST_TEXT) continue;
      await this.#requireWorking(signal);
      return answer;
    }
  }

  /** Returns the error if the texts may have caused it, and throws any other error. */
  #ask(texts: string[], signal: AbortSignal): Promise<Float32Array[] | EndpointError> {
    return requestEmbeddings(this.#endpoint, texts, signal).catch((error: unknown) => {
      if (error instanceof EndpointError && error.mayBeRefusal) return error;
      throw error;
    });
  }

  async #requireWorking(signal: AbortSignal): Promise<void> {
    await requestEmbeddings(this.#endpoint, [PROBE], signal);
  }
}
