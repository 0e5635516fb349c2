import { Info } from 'lucide-react';
import { PageHeader } from '../../components/PageHeader.jsx';
import { StatusBadge } from '../../components/StatusBadge.jsx';
import { Card, CardTitle } from '../../components/ui/card.jsx';
import { Tooltip, TooltipContent, TooltipTrigger } from '../../components/ui/tooltip.jsx';
import { useOrders } from '../../hooks/useOrders.js';
import { useSession } from '../../hooks/useSession.js';
import { dayIn, formatDay, formatMoney } from '../../lib/format.js';
import { orderTotal, revenueOf } from '../../lib/pricing.js';

function Stat({ label, value, hint }) {
  return (
    <Card className="stat">
      <div className="row spread muted">
        {label}
        <Tooltip>
          <TooltipTrigger className="hint" aria-label={`About ${label.toLowerCase()}`}>
            <Info />
          </TooltipTrigger>
          <TooltipContent>{hint}</TooltipContent>
        </Tooltip>
      </div>
      <strong>{value}</strong>
    </Card>
  );
}

export function OverviewPage() {
  const { today, timeZone } = useSession();
  const orders = useOrders();
  const placedToday = orders.filter(({ placedAt }) => dayIn(timeZone, placedAt) === today);
  const countOf = (status) => orders.filter((order) => order.status === status).length;

  return (
    <>
      <PageHeader title="Welcome back" description={`This is how the shop stands on ${formatDay(today)}.`} />
      <div className="stats">
        <Stat label="Revenue" value={formatMoney(revenueOf(orders))} hint="All orders except refunds" />
        <Stat label="Orders today" value={placedToday.length} hint="Since midnight at the shop" />
        <Stat label="Awaiting payment" value={countOf('pending')} hint="Placed, but not paid yet" />
        <Stat label="To ship" value={countOf('paid')} hint="Paid, and still in the warehouse" />
      </div>
      <Card>
        <CardTitle>Latest orders</CardTitle>
        <ul className="list">
          {orders.slice(0, 6).map((order) => (
            <li key={order.id}>
              <span className="grow">{order.customer}</span>
              <StatusBadge status={order.status} />
              <span className="amount">{formatMoney(orderTotal(order))}</span>
            </li>
          ))}
        </ul>
      </Card>
    </>
  );
}
