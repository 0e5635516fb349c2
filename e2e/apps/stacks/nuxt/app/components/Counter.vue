<script setup>
const props = defineProps({ step: Number });
const count = ref(0);

function increment() {
  count.value += props.step;
}
</script>

<template>
  <div>
    <p id="count">{{ count }}</p>
    <button @click="increment">More</button>
    <button @click="total()">Sum</button>
  </div>
</template>
