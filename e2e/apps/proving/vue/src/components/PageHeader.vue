<script setup>
defineProps({ title: { type: String, required: true }, description: String });
</script>

<template>
  <div class="page-header">
    <div>
      <h1>{{ title }}</h1>
      <p class="muted">{{ description }}</p>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.page-header {
  display: flex;
  align-items: center;
  justify-content: space-between;
  margin-bottom: 12px;
}
</style>
