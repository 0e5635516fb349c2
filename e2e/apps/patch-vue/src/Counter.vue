<script setup lang="ts">
import { computed, ref } from 'vue';
import { price } from './pricing.js';

const { step } = defineProps<{ step: number }>();
const count = ref<number>(0);
const total = computed(() => price(count.value));

function increment(): void {
  count.value += step;
}
</script>

<template>
  <button id="count" aria-label="Count" @click="increment">{{ count }}</button>
  <output id="price">{{ total }}</output>
</template>

<style scoped>
output {
  color: rgb(0 128 0);
}
</style>
