import Editor from '@monaco-editor/react';
import { useMutation, useQueryClient, useSuspenseQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { toast } from 'sonner';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Badge } from '../../components/ui/badge.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Card } from '../../components/ui/card.jsx';
import { api } from '../../lib/api.js';
import { formatMoney } from '../../lib/format.js';
import { templateQuery } from '../../lib/queries.js';
import './monaco.js';

const SAMPLE = { number: '#1001', customer: 'Harbor Hotel', total: formatMoney(12_450) };
const OPTIONS = {
  ariaLabel: 'Receipt template',
  minimap: { enabled: false },
  scrollBeyondLastLine: false,
  wordWrap: 'on',
};

function ReceiptPreview({ template }) {
  const text = template.replace(/{{\s*(\w+)\s*}}/g, (placeholder, name) => SAMPLE[name] ?? placeholder);
  return (
    <Card className="stack" role="region" aria-label="Preview">
      {text
        .split('\n')
        .filter(Boolean)
        .map((line, index) =>
          line.startsWith('# ') ? <h2 key={index}>{line.slice(2)}</h2> : <p key={index}>{line}</p>,
        )}
    </Card>
  );
}

export function ReceiptPage() {
  const queryClient = useQueryClient();
  const { data: saved } = useSuspenseQuery(templateQuery);
  const [draft, setDraft] = useState(saved.text);
  const changed = draft !== saved.text;

  const saveTemplate = useMutation({
    mutationFn: (text) => api.put('/template', { text }),
    onSuccess(template) {
      queryClient.setQueryData(templateQuery.queryKey, template);
      toast.success('Template saved');
    },
  });

  return (
    <>
      <PageHeader title="Receipt" description="The email that a customer gets after paying.">
        {changed && <Badge tone="warning">Unsaved changes</Badge>}
        <Button disabled={!changed || saveTemplate.isPending} onClick={() => saveTemplate.mutate(draft)}>
          Save template
        </Button>
      </PageHeader>
      <div className="split">
        <Card className="editor">
          <Editor
            height={380}
            defaultLanguage="markdown"
            defaultValue={saved.text}
            options={OPTIONS}
            onChange={setDraft}
          />
        </Card>
        <ReceiptPreview template={draft} />
      </div>
    </>
  );
}
