<script setup>
useHead({ title: 'Shop', link: [{ rel: 'icon', href: 'data:,' }] });
onNuxtReady(() => (document.body.dataset.ready = 'true'));
</script>

<template>
  <NuxtRouteAnnouncer />
  <NuxtLayout>
    <NuxtPage />
  </NuxtLayout>
</template>
