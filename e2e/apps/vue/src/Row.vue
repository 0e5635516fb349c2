<script setup>
defineProps({ index: Number });
</script>

<template>
  <li>Item {{ index }}</li>
</template>
