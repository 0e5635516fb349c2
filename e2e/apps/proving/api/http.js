export class HttpError extends Error {
  constructor(status, message, field) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

export class Attachment {
  constructor(name, rows) {
    this.name = name;
    this.rows = rows;
  }

  send(response) {
    response.setHeader('Content-Type', 'text/csv');
    response.setHeader('Content-Disposition', `attachment; filename="${this.name}"`);
    response.end(this.rows.map((row) => `${row.map(csvCell).join(',')}\n`).join(''));
  }
}

function csvCell(value) {
  return /[",\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value;
}

export function found(record, what) {
  if (!record) throw new HttpError(404, `${what} was not found.`);
  return record;
}

export function rowCount(query, fallback) {
  const rows = Number(query.get('rows'));
  return Number.isInteger(rows) && rows > 0 ? Math.min(rows, 100_000) : fallback;
}

export const contains = (text, part) => text.toLowerCase().includes(part.trim().toLowerCase());
