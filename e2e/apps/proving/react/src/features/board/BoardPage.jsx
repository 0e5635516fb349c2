import {
  closestCorners,
  DndContext,
  DragOverlay,
  KeyboardSensor,
  PointerSensor,
  useDroppable,
  useSensor,
  useSensors,
} from '@dnd-kit/core';
import {
  SortableContext,
  sortableKeyboardCoordinates,
  useSortable,
  verticalListSortingStrategy,
} from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import clsx from 'clsx';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Badge } from '../../components/ui/badge.jsx';
import { plural } from '../../lib/format.js';
import { useBoard } from './useBoard.js';

function BoardCard({ card, className, ...props }) {
  return (
    <div className={clsx('board-card', className)} {...props}>
      <strong>{card.title}</strong>
      <span className="muted">{plural(card.items, 'item')}</span>
    </div>
  );
}

function SortableCard({ card }) {
  const { attributes, listeners, setNodeRef, transform, transition, isDragging } = useSortable({
    id: card.id,
  });
  const style = { transform: CSS.Transform.toString(transform), transition };
  return (
    <BoardCard
      ref={setNodeRef}
      card={card}
      className={clsx(isDragging && 'placeholder')}
      style={style}
      {...attributes}
      {...listeners}
    />
  );
}

function BoardColumn({ column }) {
  const { setNodeRef, isOver } = useDroppable({ id: column.id });
  return (
    <section ref={setNodeRef} aria-label={column.title} className={clsx('board-column', isOver && 'over')}>
      <div className="row spread">
        <h2>{column.title}</h2>
        <Badge>{plural(column.cards.length, 'card')}</Badge>
      </div>
      <SortableContext items={column.cards} strategy={verticalListSortingStrategy}>
        {column.cards.map((card) => (
          <SortableCard key={card.id} card={card} />
        ))}
      </SortableContext>
    </section>
  );
}

export function BoardPage() {
  const { columns, activeCard, handlers } = useBoard();
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 5 } }),
    useSensor(KeyboardSensor, { coordinateGetter: sortableKeyboardCoordinates }),
  );

  return (
    <>
      <PageHeader title="Fulfilment" description="Drag a card as its order moves through the warehouse." />
      <DndContext sensors={sensors} collisionDetection={closestCorners} {...handlers}>
        <div className="board">
          {columns.map((column) => (
            <BoardColumn key={column.id} column={column} />
          ))}
        </div>
        <DragOverlay>{activeCard && <BoardCard card={activeCard} className="lifted" />}</DragOverlay>
      </DndContext>
    </>
  );
}
