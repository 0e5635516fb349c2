import { createApp } from 'vue';
import { createVuetify } from 'vuetify';
import 'vuetify/styles';
import { VApp, VBtn, VCard, VDataTable, VSwitch } from 'vuetify/components';
import Stock from './Stock.vue';

const components = { VApp, VBtn, VCard, VDataTable, VSwitch };

createApp(Stock).use(createVuetify({ components })).mount('#app');
