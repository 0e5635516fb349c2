import { expect, test } from 'vitest';
import { forPerson } from './person.ts';

test('advice for a model is left out, and the rest stays', () => {
  expect(forPerson('list_pages shows the others.')).toBe('');
  expect(forPerson('The index of my_app is damaged. Call manage_knowledge_base with the action sync.')).toBe(
    'The index of my_app is damaged.',
  );
});
