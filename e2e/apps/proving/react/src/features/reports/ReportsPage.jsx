import { BarElement, CategoryScale, Chart, LinearScale, Tooltip } from 'chart.js';
import { eachDayOfInterval, format, parseISO, subDays } from 'date-fns';
import { useMemo, useState } from 'react';
import { Bar } from 'react-chartjs-2';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Card, CardTitle } from '../../components/ui/card.jsx';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '../../components/ui/tabs.jsx';
import { useOrders } from '../../hooks/useOrders.js';
import { useSession } from '../../hooks/useSession.js';
import { dayIn, formatMoney, toDay } from '../../lib/format.js';
import { revenueOf } from '../../lib/pricing.js';

Chart.register(BarElement, CategoryScale, LinearScale, Tooltip);

const OPTIONS = {
  maintainAspectRatio: false,
  scales: { x: { grid: { display: false } }, y: { ticks: { callback: formatMoney } } },
  plugins: { tooltip: { callbacks: { label: ({ raw }) => formatMoney(raw) } } },
};

function useDailyRevenue(days) {
  const orders = useOrders();
  const { today, timeZone } = useSession();
  return useMemo(() => {
    const byDay = Object.groupBy(orders, ({ placedAt }) => dayIn(timeZone, placedAt));
    const end = parseISO(today);
    return eachDayOfInterval({ start: subDays(end, days - 1), end }).map((date) => ({
      label: format(date, 'd MMM'),
      revenue: revenueOf(byDay[toDay(date)] ?? []),
    }));
  }, [orders, today, timeZone, days]);
}

function RevenueChart({ days }) {
  const series = useDailyRevenue(days);
  const total = series.reduce((sum, { revenue }) => sum + revenue, 0);
  const data = {
    labels: series.map(({ label }) => label),
    datasets: [
      {
        label: 'Revenue',
        data: series.map(({ revenue }) => revenue),
        backgroundColor: '#4f46e5',
        borderRadius: 4,
      },
    ],
  };

  return (
    <Card>
      <CardTitle>
        {formatMoney(total)} in the last {days} days
      </CardTitle>
      <div className="chart">
        <Bar aria-label="Revenue by day" data={data} options={OPTIONS} />
      </div>
    </Card>
  );
}

export function ReportsPage() {
  const [range, setRange] = useState('7');
  return (
    <>
      <PageHeader title="Reports" description="Revenue by day, without refunds." />
      <Tabs value={range} onValueChange={setRange}>
        <TabsList aria-label="Period">
          <TabsTrigger value="7">Week</TabsTrigger>
          <TabsTrigger value="30">Month</TabsTrigger>
        </TabsList>
        <TabsContent value={range}>
          <RevenueChart days={Number(range)} />
        </TabsContent>
      </Tabs>
    </>
  );
}
