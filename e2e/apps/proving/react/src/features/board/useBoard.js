import { arrayMove } from '@dnd-kit/sortable';
import { useMutation, useQueryClient, useSuspenseQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { api } from '../../lib/api.js';
import { boardQuery } from '../../lib/queries.js';

const indexIn = (column, id) => column.cards.findIndex((card) => card.id === id);
const columnOf = (columns, id) => columns.find((column) => column.id === id || indexIn(column, id) >= 0);

export function useBoard() {
  const queryClient = useQueryClient();
  const { data: saved } = useSuspenseQuery(boardQuery);
  const [columns, setColumns] = useState(saved);
  const [activeCard, setActiveCard] = useState(null);

  const saveBoard = useMutation({
    mutationFn: (board) => api.put('/board', board),
    onSuccess: (board) => queryClient.setQueryData(boardQuery.queryKey, board),
    onError: () => setColumns(saved),
  });

  function onDragStart({ active }) {
    const column = columnOf(columns, active.id);
    setActiveCard(column.cards[indexIn(column, active.id)]);
  }

  function onDragOver({ active, over }) {
    if (!over) return;
    setColumns((current) => {
      const from = columnOf(current, active.id);
      const to = columnOf(current, over.id);
      if (from === to) return current;
      const index = indexIn(from, active.id);
      const position = over.id === to.id ? to.cards.length : indexIn(to, over.id);
      return current.map((column) => {
        if (column === from) return { ...column, cards: column.cards.toSpliced(index, 1) };
        if (column === to)
          return { ...column, cards: column.cards.toSpliced(position, 0, from.cards[index]) };
        return column;
      });
    });
  }

  function onDragCancel() {
    setActiveCard(null);
    setColumns(saved);
  }

  function onDragEnd({ active, over }) {
    if (!over) return onDragCancel();
    const target = columnOf(columns, active.id);
    const cards = arrayMove(target.cards, indexIn(target, active.id), indexIn(target, over.id));
    const board = columns.map((column) => (column === target ? { ...column, cards } : column));
    const changedColumn = columnOf(saved, active.id).id !== target.id;
    setActiveCard(null);
    setColumns(board);
    saveBoard.mutate(board, { onSuccess: () => changedColumn && toast.success(`Moved to ${target.title}`) });
  }

  return { columns, activeCard, handlers: { onDragStart, onDragOver, onDragEnd, onDragCancel } };
}
