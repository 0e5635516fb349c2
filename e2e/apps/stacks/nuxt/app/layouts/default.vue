<template>
  <div>
    <NuxtLink to="/about">About</NuxtLink>
    <slot />
  </div>
</template>
