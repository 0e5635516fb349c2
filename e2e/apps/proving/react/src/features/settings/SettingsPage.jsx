import { PageHeader } from '../../components/PageHeader.jsx';
import { Card } from '../../components/ui/card.jsx';
import { Label } from '../../components/ui/label.jsx';
import { Switch } from '../../components/ui/switch.jsx';
import { Tabs, TabsContent, TabsList, TabsTrigger } from '../../components/ui/tabs.jsx';
import { usePreferences } from '../../stores/preferences.js';

const TOPICS = { orders: 'New orders', stock: 'Low stock', digest: 'Weekly digest' };

function Setting({ id, label, description, ...props }) {
  return (
    <div className="row spread">
      <div>
        <Label htmlFor={id}>{label}</Label>
        <p className="muted">{description}</p>
      </div>
      <Switch id={id} {...props} />
    </div>
  );
}

export function SettingsPage() {
  const { compact, pricesWithVat, notifications, setCompact, setPricesWithVat, setNotification } =
    usePreferences();
  return (
    <>
      <PageHeader title="Settings" description="These are kept in this browser." />
      <Tabs defaultValue="display">
        <TabsList aria-label="Settings">
          <TabsTrigger value="display">Display</TabsTrigger>
          <TabsTrigger value="notifications">Notifications</TabsTrigger>
        </TabsList>
        <TabsContent value="display">
          <Card className="stack narrow">
            <Setting
              id="compact"
              label="Compact tables"
              description={compact ? 'Rows are packed tightly.' : 'Rows have room around them.'}
              checked={compact}
              onCheckedChange={setCompact}
            />
            <Setting
              id="with-vat"
              label="Prices with VAT"
              description={`The catalogue ${pricesWithVat ? 'includes' : 'leaves out'} VAT.`}
              checked={pricesWithVat}
              onCheckedChange={setPricesWithVat}
            />
          </Card>
        </TabsContent>
        <TabsContent value="notifications">
          <Card className="stack narrow">
            {Object.entries(TOPICS).map(([topic, label]) => (
              <Setting
                key={topic}
                id={`notify-${topic}`}
                label={label}
                description={notifications[topic] ? 'Sent by email.' : 'Not sent.'}
                checked={notifications[topic]}
                onCheckedChange={(enabled) => setNotification(topic, enabled)}
              />
            ))}
          </Card>
        </TabsContent>
      </Tabs>
    </>
  );
}
