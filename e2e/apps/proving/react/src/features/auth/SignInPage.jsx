import { zodResolver } from '@hookform/resolvers/zod';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Coffee } from 'lucide-react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { TextField } from '../../components/TextField.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Card } from '../../components/ui/card.jsx';
import { Form } from '../../components/ui/form.jsx';
import { useSignIn } from '../../hooks/useSession.js';

const schema = z.object({
  email: z.email('Enter a valid email address.'),
  password: z.string().min(1, 'Enter your password.'),
});

export function SignInPage() {
  const { redirect = '/' } = useSearch({ from: '/sign-in' });
  const navigate = useNavigate();
  const signIn = useSignIn();
  const form = useForm({ resolver: zodResolver(schema), defaultValues: { email: '', password: '' } });

  function onSubmit(credentials) {
    signIn.mutate(credentials, { onSuccess: () => navigate({ href: redirect, replace: true }) });
  }

  return (
    <main className="sign-in">
      <Card className="stack">
        <div className="brand">
          <Coffee /> Roastery
        </div>
        <h1>Sign in to the back office</h1>
        <Form {...form}>
          <form className="stack" noValidate onSubmit={form.handleSubmit(onSubmit)}>
            <TextField name="email" label="Email" type="email" autoComplete="username" />
            <TextField name="password" label="Password" type="password" autoComplete="current-password" />
            <Button type="submit" disabled={signIn.isPending}>
              Sign in
            </Button>
          </form>
        </Form>
      </Card>
    </main>
  );
}
