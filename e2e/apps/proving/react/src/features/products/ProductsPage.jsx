import { useSuspenseQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Badge } from '../../components/ui/badge.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Card, CardTitle } from '../../components/ui/card.jsx';
import { formatDay, formatMoney, plural } from '../../lib/format.js';
import { vatOn } from '../../lib/pricing.js';
import { productsQuery } from '../../lib/queries.js';
import { usePreferences } from '../../stores/preferences.js';

function ProductCard({ product }) {
  const withVat = usePreferences((state) => state.pricesWithVat);
  return (
    <Card className="product">
      <div className="row spread">
        <CardTitle>{product.name}</CardTitle>
        <strong>{formatMoney(withVat ? product.price + vatOn(product.price) : product.price)}</strong>
      </div>
      <p className="muted">
        {product.sku} · from {formatDay(product.availableFrom)}
      </p>
      <div className="row wrap">
        <Badge tone="info">{product.category}</Badge>
        {product.tags.map((tag) => (
          <Badge key={tag}>{tag}</Badge>
        ))}
        {!product.published && <Badge tone="warning">Draft</Badge>}
      </div>
    </Card>
  );
}

export function ProductsPage() {
  const { data: products } = useSuspenseQuery(productsQuery);
  return (
    <>
      <PageHeader title="Products" description={`${plural(products.length, 'product')} in the catalogue.`}>
        <Button asChild>
          <Link to="/products/new">
            <Plus /> Add product
          </Link>
        </Button>
      </PageHeader>
      <div className="products">
        {products.map((product) => (
          <ProductCard key={product.sku} product={product} />
        ))}
      </div>
    </>
  );
}
