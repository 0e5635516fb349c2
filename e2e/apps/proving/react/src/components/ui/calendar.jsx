import { DayPicker } from 'react-day-picker';
import 'react-day-picker/style.css';

export function Calendar(props) {
  return <DayPicker showOutsideDays weekStartsOn={1} {...props} />;
}
