import { DndContext, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import { CSS } from '@dnd-kit/utilities';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

const CONSTRAINTS = { distance: { distance: 20 }, hold: { delay: 300, tolerance: 4 }, slow: { distance: 5 } };

function Task({ id, isSlow }) {
  const { setNodeRef, listeners, transform } = useSortable({ id });
  const until = performance.now() + (isSlow ? 12 : 0);
  while (performance.now() < until);
  return (
    <div ref={setNodeRef} {...listeners} style={{ height: 28, transform: CSS.Translate.toString(transform) }}>
      {id}
    </div>
  );
}

function Tasks({ name, count = 4 }) {
  const [tasks, setTasks] = useState(Array.from({ length: count }, (_, index) => `${name} ${index + 1}`));
  window.held[name] = tasks.indexOf(`${name} 1`) + 1;
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: CONSTRAINTS[name] }));
  const move = ({ active, over }) =>
    over && setTasks(arrayMove(tasks, tasks.indexOf(active.id), tasks.indexOf(over.id)));
  return (
    <div style={{ maxHeight: 200, overflow: 'auto' }}>
      <DndContext sensors={sensors} onDragEnd={move}>
        <SortableContext items={tasks}>
          {tasks.map((id) => (
            <Task key={id} id={id} isSlow={name === 'slow'} />
          ))}
        </SortableContext>
      </DndContext>
    </div>
  );
}

export const mount = (root) =>
  createRoot(root).render([
    ...Object.keys(CONSTRAINTS).map((name) => <Tasks key={name} name={name} />),
    <Tasks key="long" name="long" count={40} />,
  ]);
