const quote = (value) => (/[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);

export function downloadCsv(name, rows) {
  const text = rows.map((row) => row.map(quote).join(',')).join('\n');
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'text/csv' }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function parseStockCounts(text) {
  const [header, ...lines] = text.trim().split(/\r?\n/);
  if (header !== 'sku,count') throw new Error('The first line must be "sku,count".');
  return lines.map((line, index) => {
    const [sku, count] = line.split(',');
    if (!/^\d+$/.test(count)) throw new Error(`Line ${index + 2} has no valid count.`);
    return { sku, count: Number(count) };
  });
}
