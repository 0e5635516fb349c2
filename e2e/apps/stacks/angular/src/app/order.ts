import { Component, inject, signal } from '@angular/core';
import { FormBuilder, ReactiveFormsModule, Validators } from '@angular/forms';
import { form, FormField, required } from '@angular/forms/signals';
import { Store } from '@ngrx/store';
import { liked, WishStore } from './wishes';

@Component({
  selector: 'app-order',
  imports: [FormField, ReactiveFormsModule],
  template: `
    <form [formGroup]="address">
      <label>City <input formControlName="city" /></label>
    </form>
    <label>Note <input [formField]="noteForm.text" /></label>
    <button (click)="wish()">Wish</button>
    <output>{{ wishes.titles() }} {{ likes() }}</output>
  `,
})
export class Order {
  readonly address = inject(FormBuilder).group({ city: ['', Validators.required] });
  readonly note = signal({ text: '' });
  readonly noteForm = form(this.note, (note) => required(note.text));
  readonly wishes = inject(WishStore);
  private readonly store = inject(Store);
  readonly likes = this.store.selectSignal((state) => state.likes);

  wish() {
    this.wishes.add('Pot');
    this.store.dispatch(liked());
  }
}
