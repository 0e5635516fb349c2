<template>
  <div class="frame">
    <header><slot name="top" /></header>
    <em class="deep">Deep</em>
    <slot />
  </div>
</template>
