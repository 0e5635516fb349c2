// The worker's functions for `inspect_element`. Their parsers are large, so they load with the first call.
import type { Origin } from '../../../../client/page/inspection/types.ts';
import type { FunctionFacts, InspectedPage, Sheet, SheetPosition } from './types.ts';

export const elementsApi = {
  placeOrigin: async (page: InspectedPage, origin: Origin, functions: (FunctionFacts | undefined)[]) =>
    (await import('./origins.ts')).placeOrigin(page, origin, functions),
  placeDeclarations: async (page: InspectedPage, sheets: { sheet: Sheet; positions: SheetPosition[] }[]) =>
    (await import('./style-places.ts')).placeDeclarations(page, sheets),
  conditionalDeclarations: async (texts: string[]) =>
    texts.map((await import('./declarations.ts')).conditionalDeclarations),
};
