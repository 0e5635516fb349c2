import { Component, inject, signal } from '@angular/core';
import { FormBuilder, ReactiveFormsModule, Validators } from '@angular/forms';
import { form, FormField, required } from '@angular/forms/signals';

@Component({
  selector: 'app-order',
  imports: [FormField, ReactiveFormsModule],
  template: `
    <form [formGroup]="address">
      <label>City <input formControlName="city" /></label>
    </form>
    <label>Note <input [formField]="noteForm.text" /></label>
  `,
})
export class Order {
  readonly address = inject(FormBuilder).group({ city: ['', Validators.required] });
  readonly note = signal({ text: '' });
  readonly noteForm = form(this.note, (note) => required(note.text));
}
