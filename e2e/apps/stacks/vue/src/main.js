import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { createRouter, createWebHistory } from 'vue-router';
import App from './App.vue';
import About from './views/About.vue';
import Shop from './views/Shop.vue';

const routes = [
  { path: '/', component: Shop },
  { path: '/about', component: About },
];
const router = createRouter({ history: createWebHistory(), routes });
createApp(App).use(createPinia()).use(router).mount('#app');
