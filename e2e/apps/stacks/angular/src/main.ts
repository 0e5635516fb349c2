import { provideBrowserGlobalErrorListeners } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { provideRouter } from '@angular/router';
import { App } from './app/app';
import { Shop } from './app/shop';

const routes = [
  { path: '', component: Shop },
  { path: 'about', loadComponent: async () => (await import('./app/about')).About },
];

bootstrapApplication(App, { providers: [provideBrowserGlobalErrorListeners(), provideRouter(routes)] });
