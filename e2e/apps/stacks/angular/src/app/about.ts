import { Component } from '@angular/core';

@Component({ selector: 'app-about', template: `<h1>{{ heading }}</h1>` })
export class About {
  heading = 'About us';
}
