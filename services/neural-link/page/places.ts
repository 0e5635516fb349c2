import type { PlaceTag } from '../../../client/protocol.ts';
import { pageOf, type Sources } from '../../sources/sources.ts';
import { isRecord } from '../../support/json.ts';
import type { AppArgs, AppCall, AppResult, AppTool, AppTools } from '../driver.ts';
import { forward } from './forward.ts';

const TOOLS_WITH_PLACES = [
  'get_component_tree',
  'query_component',
  'find_instances',
  'get_instance_properties',
  'get_dom_event_listeners',
  'get_selection',
] as const;

interface Slot {
  holder: Record<string, unknown>;
  key: string;
  place: PlaceTag['$place'];
}

/** The page knows places in its compiled scripts. These tools give them as `src/Cart.jsx:12`. */
export function toolsWithPlaces(sources: Sources): Partial<AppTools> {
  const withPlaces =
    <Tool extends AppTool>(tool: Tool) =>
    async (args: AppArgs<Tool>, call: AppCall): Promise<AppResult<Tool>> => {
      const reply = await forward(tool)(args, call);
      const slots = slotsIn(reply);
      const positions = slots.flatMap(({ place }) => place.position ?? []);
      const originals = await sources.locate(pageOf(call.session), positions);
      const originalOf = new Map(positions.map((position, index) => [position, originals[index]]));
      for (const { holder, key, place } of slots) {
        const { position } = place;
        const { file, line } = (position && originalOf.get(position)) ?? place;
        const compiled = position && `${position.url}:${position.line}:${position.column}`;
        holder[key] = file === undefined ? compiled : `${file}:${line ?? 1}`;
      }
      return reply;
    };
  return Object.fromEntries(TOOLS_WITH_PLACES.map((tool) => [tool, withPlaces(tool)]));
}

function slotsIn(value: unknown, slots: Slot[] = []): Slot[] {
  if (Array.isArray(value)) for (const item of value) slotsIn(item, slots);
  if (!isRecord(value)) return slots;
  for (const [key, member] of Object.entries(value)) {
    if (isRecord(member) && isRecord(member.$place)) slots.push({ holder: value, key, place: member.$place });
    else slotsIn(member, slots);
  }
  return slots;
}
