import { createRoot } from 'react-dom/client';
import { createApp } from 'vue';
import './badge.js';
import Panel from './Panel.vue';
import { Samples } from './Samples.jsx';
import './styles/main.css';
import './styles/theme.scss';

createRoot(document.querySelector('#react')).render(<Samples />);
createApp(Panel).mount('#vue');
