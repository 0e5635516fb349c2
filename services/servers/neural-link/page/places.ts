import type { PlaceTag } from '../../../../client/protocol.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { nameOfRecorded } from '../../../apps/sources/app-folder.ts';
import { pageOf, type Sources } from '../../../apps/sources/sources.ts';
import { inSlices, type Steps } from '../../../base/async/slices.ts';
import { isLarge, isRecord, keysOf } from '../../../base/json/json.ts';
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

const MEMBERS_PER_STEP = 20;

interface Slot {
  holder: Record<string, unknown>;
  key: string;
  place: PlaceTag['$place'];
}

/** The page knows places in its compiled scripts. These tools give them as `src/Cart.jsx:12`. */
export function toolsWithPlaces(sources: Sources): Partial<AppTools> {
  const withPlaces =
    <Tool extends AppTool>(tool: Tool) =>
    async (args: AppArgs<Tool>, call: AppCall): Promise<AppResult<Tool>> =>
      resolvePlaces(sources, call.session, await forward(tool)(args, call));
  return Object.fromEntries(TOOLS_WITH_PLACES.map((tool) => [tool, withPlaces(tool)]));
}

/** Replaces each place tag in a page's reply with its text. */
export async function resolvePlaces<Reply>(
  sources: Sources,
  session: AppSession,
  reply: Reply,
): Promise<Reply> {
  const slots: Slot[] = [];
  await inSlices(findSlotsInSteps(reply, slots));
  const positions = slots.flatMap(({ place }) => place.position ?? []);
  const originals = await sources.locate(pageOf(session), positions);
  const originalOf = new Map(positions.map((position, index) => [position, originals[index]]));
  for (const { holder, key, place } of slots) {
    const { position } = place;
    const { file, line } = (position && originalOf.get(position)) ?? place;
    const compiled = position && `${position.url}:${position.line}:${position.column}`;
    holder[key] =
      file === undefined ? compiled : `${nameOfRecorded(pageOf(session).url, file) ?? file}:${line ?? 1}`;
  }
  return reply;
}

function* findSlotsInSteps(value: unknown, slots: Slot[]): Steps<void> {
  if (typeof value !== 'object' || value === null) return;
  const holder = value as Record<string, unknown>;
  let count = 0;
  for (const key of Array.isArray(value) ? value.keys() : keysOf(value)) {
    if (isLarge(holder[key])) yield* findSlotsInSteps(holder[key], slots);
    else findSlots(holder, key, slots);
    if (++count % MEMBERS_PER_STEP === 0) yield;
  }
}

function findSlots(holder: Record<string, unknown>, key: string | number, slots: Slot[]): void {
  const member = holder[key];
  if (typeof member !== 'object' || member === null) return;
  if (typeof key === 'string' && isRecord(member) && isRecord(member.$place)) {
    slots.push({ holder, key, place: member.$place });
    return;
  }
  for (const inner of Array.isArray(member) ? member.keys() : Object.keys(member)) {
    findSlots(member as Record<string, unknown>, inner, slots);
  }
}
