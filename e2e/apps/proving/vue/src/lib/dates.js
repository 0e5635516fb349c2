import dayjs from 'dayjs';

export const formatDay = (day) => dayjs(day).format('D MMM YYYY');
export const daysBetween = (from, to) => dayjs(to).diff(from, 'day');
export const isOverdue = ({ status, dueOn }, today) =>
  status === 'sent' && dayjs(dueOn).isBefore(today, 'day');
