<script>
export default {
  name: 'Classic',
  data: () => ({ ticks: 2 }),
  computed: {
    label() {
      globalThis.touched.push('label');
      return `${this.ticks} ticks`;
    },
    next() {
      return this.ticks + 1;
    },
    hidden() {
      return globalThis.touched.push('hidden');
    },
  },
};
</script>

<template>
  <time>{{ label }}</time>
</template>
