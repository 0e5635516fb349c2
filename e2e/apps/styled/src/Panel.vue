<script setup>
import { ref } from 'vue';
import Border from './Frame.vue';

const count = ref(0);
const markup = '<u>Raw</u>';

function add() {
  count.value++;
}
</script>

<template>
  <Border>
    <div class="twins">
      <span>{{ count }}</span>
      <span>{{ count + 1 }}</span>
    </div>
    <s v-if="count > 5">{{ count - 5 }}</s>
    <s v-else>{{ count + 5 }}</s>
    <a v-for="row in 3" :key="row" class="row">{{ row }}</a>
    <button class="scoped" @click.stop="add">Add</button>
    <q v-html="markup" />
    <template #top>
      <h2>Top</h2>
    </template>
  </Border>
  <Teleport to="body">
    <aside>Far away</aside>
  </Teleport>
</template>

<style scoped>
.scoped {
  color: rgb(14, 0, 0);
}
</style>

<style scoped lang="scss">
.frame {
  :deep(.deep) {
    color: rgb(15, 0, 0);
  }
}
</style>
