import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/labels.tsx';
import { describeError } from '../ui/toasts.ts';

/**
 * An error boundary, so that a failing view cannot take down the approvals and the rest of the
 * window.
 */
export class Boundary extends Component<{ children: ReactNode }, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { problem: describeError(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) return this.props.children;
    const retry = <Button onClick={() => this.setState({ problem: undefined })}>Try again</Button>;
    return (
      <EmptyState icon={TriangleAlert} title="This could not be shown" action={retry}>
        {this.state.problem}
      </EmptyState>
    );
  }
}
