import { parseISO } from 'date-fns';
import { CalendarDays } from 'lucide-react';
import { useState } from 'react';
import { useSession } from '../hooks/useSession.js';
import { formatDay, toDay } from '../lib/format.js';
import { Calendar } from './ui/calendar.jsx';
import { Popover, PopoverContent, PopoverTrigger } from './ui/popover.jsx';

export function DatePicker({ value, onChange, ...props }) {
  const [open, setOpen] = useState(false);
  const today = parseISO(useSession().today);
  const selected = value ? parseISO(value) : undefined;

  function handleSelect(date) {
    onChange(date ? toDay(date) : '');
    setOpen(false);
  }

  return (
    <Popover open={open} onOpenChange={setOpen}>
      <PopoverTrigger className="input select-trigger date-picker" {...props}>
        {value ? formatDay(value) : <span className="muted">Pick a date</span>}
        <CalendarDays />
      </PopoverTrigger>
      <PopoverContent>
        <Calendar
          mode="single"
          today={today}
          defaultMonth={selected ?? today}
          disabled={{ before: today }}
          selected={selected}
          onSelect={handleSelect}
        />
      </PopoverContent>
    </Popover>
  );
}
