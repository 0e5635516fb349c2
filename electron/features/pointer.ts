import type { Aim } from '../pointing/aim.ts';
import type { Pointer } from '../pointing/pointer.ts';

/** Starts and stops the picker. The Inspector and the notes each wait for its outcome in their own way. */
export function pointerFeature(pointer: Pointer) {
  return {
    methods: {
      start: (aim: Aim, isMultiple: boolean) => pointer.start(aim, isMultiple),
      cancel: () => pointer.cancel(),
    },
  };
}
