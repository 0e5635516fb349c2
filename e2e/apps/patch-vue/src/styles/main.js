import { createApp } from 'vue';
import Swatches from './Swatches.vue';
import './plain.css';
import './nested.scss';

createApp(Swatches).mount('#root');
