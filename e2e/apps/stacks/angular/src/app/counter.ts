import { Component, computed, input, signal } from '@angular/core';
import { total } from './pricing';

const appCalls: string[] = [];
Object.assign(globalThis, { appCalls });

@Component({ selector: 'app-counter', templateUrl: './counter.html', styleUrl: './counter.css' })
export class Counter {
  readonly step = input(0);
  readonly count = signal(0);
  readonly double = computed(() => this.count() * 2);
  readonly unread = computed(() => appCalls.push('computed'));
  history: number[] = [];

  get loud() {
    return appCalls.push('getter');
  }

  increment() {
    this.count.update((count) => count + this.step());
    this.history.push(this.count());
  }

  sum() {
    total(undefined as never);
  }
}
