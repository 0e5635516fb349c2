import { Slot } from '@radix-ui/react-slot';
import clsx from 'clsx';
import { createContext, useContext, useId } from 'react';
import { Controller, FormProvider, useFormContext, useFormState } from 'react-hook-form';
import { Label } from './label.jsx';

export const Form = FormProvider;

const FormFieldContext = createContext(null);
const FormItemContext = createContext(null);

export function FormField(props) {
  return (
    <FormFieldContext value={{ name: props.name }}>
      <Controller {...props} />
    </FormFieldContext>
  );
}

export function useFormField() {
  const { name } = useContext(FormFieldContext);
  const { id } = useContext(FormItemContext);
  const { getFieldState } = useFormContext();
  const formState = useFormState({ name });
  return { controlId: `${id}-control`, messageId: `${id}-message`, ...getFieldState(name, formState) };
}

export function FormItem({ className, ...props }) {
  const id = useId();
  return (
    <FormItemContext value={{ id }}>
      <div className={clsx('form-item', className)} {...props} />
    </FormItemContext>
  );
}

export function FormLabel(props) {
  const { controlId, error } = useFormField();
  return <Label htmlFor={controlId} data-error={Boolean(error)} {...props} />;
}

export function FormControl(props) {
  const { controlId, messageId, error } = useFormField();
  return (
    <Slot
      id={controlId}
      aria-describedby={error ? messageId : undefined}
      aria-invalid={Boolean(error)}
      {...props}
    />
  );
}

export function FormDescription(props) {
  return <p className="form-description" {...props} />;
}

export function FormMessage() {
  const { messageId, error } = useFormField();
  if (!error) return null;
  return (
    <p id={messageId} className="form-message">
      {error.message}
    </p>
  );
}
