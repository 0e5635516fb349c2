import type { RequestOptions } from './pending-requests.ts';

export type { PageMethods } from '../../../client/methods.ts';

/** The params of a wire method, which is described as the function that answers it. */
export type ParamsOf<Method> = Method extends (...args: infer Args) => unknown
  ? Args extends []
    ? Record<string, never>
    : NonNullable<Args[0]>
  : never;

export type ResultOf<Method> = Method extends (...args: never) => infer Result ? Awaited<Result> : never;

/** The other end of a session, seen through a map of the methods that it answers. */
export interface Peer<Methods> {
  request<Name extends keyof Methods & string>(
    method: Name,
    params: ParamsOf<Methods[Name]>,
    options?: RequestOptions,
  ): Promise<ResultOf<Methods[Name]>>;
}
