import { provideBrowserGlobalErrorListeners } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter } from '@angular/router';
import { provideStore } from '@ngrx/store';
import { App } from './app/app';
import { Shop } from './app/shop';
import { likes } from './app/wishes';

const routes = [
  { path: '', component: Shop },
  { path: 'about', loadComponent: async () => (await import('./app/about')).About },
];

bootstrapApplication(App, {
  providers: [provideBrowserGlobalErrorListeners(), provideRouter(routes), provideStore({ likes })],
});
