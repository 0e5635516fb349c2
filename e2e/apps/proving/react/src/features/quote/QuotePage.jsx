import { useSuspenseQuery } from '@tanstack/react-query';
import { Plus, Trash2 } from 'lucide-react';
import { observer } from 'mobx-react-lite';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Badge } from '../../components/ui/badge.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Card, CardTitle } from '../../components/ui/card.jsx';
import { Input } from '../../components/ui/input.jsx';
import { formatMoney } from '../../lib/format.js';
import { volumeDiscount } from '../../lib/pricing.js';
import { productsQuery } from '../../lib/queries.js';
import { useQuote } from '../../stores/quote.js';

const QuoteRow = observer(function QuoteRow({ line }) {
  const quote = useQuote();
  const discount = volumeDiscount(line.quantity);
  return (
    <li>
      <span className="grow">{line.name}</span>
      {discount > 0 && <Badge tone="success">{Math.round(discount * 100)}% off</Badge>}
      <Input
        type="number"
        min={0}
        className="quantity"
        aria-label={`Quantity of ${line.name}`}
        value={line.quantity || ''}
        onChange={(event) => line.setQuantity(event.target.valueAsNumber)}
      />
      <span className="amount">{formatMoney(line.total)}</span>
      <Button
        variant="ghost"
        size="icon"
        aria-label={`Remove ${line.name}`}
        onClick={() => quote.remove(line.sku)}
      >
        <Trash2 />
      </Button>
    </li>
  );
});

const QuoteTotals = observer(function QuoteTotals() {
  const quote = useQuote();
  return (
    <dl className="totals">
      <dt>Subtotal</dt>
      <dd>{formatMoney(quote.subtotal)}</dd>
      {quote.discount > 0 && (
        <>
          <dt>Coupon {quote.coupon}</dt>
          <dd>{formatMoney(-quote.discount)}</dd>
        </>
      )}
      <dt>Shipping</dt>
      <dd>{formatMoney(quote.shipping)}</dd>
      <dt>VAT</dt>
      <dd>{formatMoney(quote.vat)}</dd>
      <dt>Total</dt>
      <dd>{formatMoney(quote.total)}</dd>
    </dl>
  );
});

export const QuotePage = observer(function QuotePage() {
  const quote = useQuote();
  const { data: products } = useSuspenseQuery(productsQuery);

  return (
    <>
      <PageHeader title="Quote" description="Price an order for a trade customer.">
        <Button variant="outline" disabled={quote.lines.size === 0} onClick={quote.clear}>
          Start over
        </Button>
      </PageHeader>
      <div className="split">
        <Card>
          <CardTitle>Catalogue</CardTitle>
          <ul className="list">
            {products.map((product) => (
              <li key={product.sku}>
                <span className="grow">{product.name}</span>
                <span className="amount muted">{formatMoney(product.price)}</span>
                <Button
                  variant="outline"
                  size="icon"
                  aria-label={`Add ${product.name}`}
                  onClick={() => quote.add(product)}
                >
                  <Plus />
                </Button>
              </li>
            ))}
          </ul>
        </Card>
        <Card className="stack">
          <CardTitle>Lines</CardTitle>
          {quote.lines.size === 0 && <p className="empty">Add a product to begin.</p>}
          <ul className="list">
            {[...quote.lines.values()].map((line) => (
              <QuoteRow key={line.sku} line={line} />
            ))}
          </ul>
          <Input
            name="coupon"
            aria-label="Coupon code"
            placeholder="Coupon code"
            value={quote.coupon}
            onChange={(event) => quote.setCoupon(event.target.value)}
          />
          <QuoteTotals />
        </Card>
      </div>
    </>
  );
});
