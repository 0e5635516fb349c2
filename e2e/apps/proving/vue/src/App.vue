<script setup>
import { useTitle } from '@vueuse/core';
import { watchEffect } from 'vue';
import { useRoute } from 'vue-router';
import { useSettingsStore } from './stores/settings.js';

const route = useRoute();
const settings = useSettingsStore();

useTitle(() => (route.meta.title ? `${route.meta.title} · Ledger` : 'Ledger'));
watchEffect(() => document.documentElement.classList.toggle('dark', settings.dark));
</script>

<template>
  <el-config-provider :size="settings.compact ? 'small' : 'default'">
    <RouterView />
  </el-config-provider>
</template>
