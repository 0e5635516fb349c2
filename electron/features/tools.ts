import { isRecord } from '../../services/base/json/json.ts';
import type { WindowContext } from '../ipc/feature.ts';
import { callAsPerson, forPerson } from '../person.ts';

/** The fields in which a result gives advice. */
const ADVICE = ['note', 'message', 'hint'];

export function toolsFeature({ host }: WindowContext) {
  return {
    methods: {
      async call(server: string, tool: string, args: unknown, project?: string): Promise<unknown> {
        const result = await callAsPerson(host, server === 'host' ? 'all' : server, tool, args, { project });
        if (!isRecord(result)) return result;
        const advice = ADVICE.flatMap((key) =>
          typeof result[key] === 'string' ? [[key, forPerson(result[key])]] : [],
        );
        return { ...result, ...(Object.fromEntries(advice) as object) };
      },
    },
  };
}
