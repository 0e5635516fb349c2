<script setup>
import Counter from '../Counter.vue';
import classes from './card.module.css';
</script>

<template>
  <Counter :step="1" />
  <p id="plain">Plain</p>
  <p id="linked">Linked</p>
  <p id="sass"><b>Sass</b></p>
  <p id="module" :class="classes.card">Module</p>
  <p id="scoped">Scoped</p>
</template>

<style scoped lang="scss">
$gap: 5px;

#scoped {
  padding: $gap;
}
</style>
