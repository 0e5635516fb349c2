import { Greeting } from '../../components/Greeting.jsx';

export default function MismatchPage() {
  return <Greeting />;
}
