import { createPinia } from 'pinia';
import { createApp } from 'vue';
import App from './App.vue';

globalThis.touched = [];
createApp(App).use(createPinia()).mount('#app');
