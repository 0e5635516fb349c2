import { unref } from 'vue';

export function price(count) {
  return unref(count) * 10;
}
