import { create } from 'zustand';
import type { Args } from '../../../services/core/catalog/operations.ts';

export type TypeFilter = NonNullable<Args<'knowledge-base', 'query_documents'>['type']>;

interface KnowledgeState {
  /** Undefined until the person chooses one. */
  project?: string;
  /** What is in the search field, and what was last searched for. */
  draft: string;
  query: string;
  type: TypeFilter;
}

export const useKnowledge = create<KnowledgeState>(() => ({ draft: '', query: '', type: 'all' }));
