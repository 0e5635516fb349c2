<script>
export default {
  name: 'Clock',
  data: () => ({ ticks: 0 }),
  methods: {
    advance(by) {
      this.ticks += by;
      return 'advanced';
    },
  },
};
</script>

<template>
  <time>{{ ticks }} ticks</time>
</template>
