<script>
export default {
  data: () => ({ marks: 0 }),
  methods: {
    mark() {
      this.marks++;
    },
  },
};
</script>

<template>
  <button id="tally" @click="mark">{{ marks }}</button>
</template>
