import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import { createApp } from 'vue';
import Staff from './Staff.vue';

createApp(Staff).use(ElementPlus).mount('#app');
