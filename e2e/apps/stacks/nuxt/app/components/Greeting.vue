<script setup>
const text = import.meta.server ? 'Hello from afar' : 'Hello from here';
</script>

<template>
  <p>{{ text }}</p>
</template>
