import {
  DataType,
  Field,
  FixedSizeList,
  Float32,
  Float64,
  makeData,
  RecordBatch,
  Schema,
  Struct,
  Table,
  Utf8,
  type Vector,
} from 'apache-arrow';
import type { ColumnType } from './spec.ts';

type Columns = Record<string, ColumnType>;

/**
 * Labels are stored on the id column, because LanceDB can update a field's metadata but not a
 * schema's.
 */
export function schemaOf(columns: Columns, labels: Record<string, string> = {}): Schema {
  return new Schema(
    Object.entries(columns).map(
      ([name, type]) =>
        new Field(name, arrowType(type), false, new Map(name === 'id' ? Object.entries(labels) : [])),
    ),
  );
}

/**
 * Builds the table column by column. Given plain rows, LanceDB would inspect every value on the
 * host's thread.
 */
export function toArrow(columns: Columns, rows: readonly object[]): Table {
  const schema = schemaOf(columns);
  const children = Object.entries(columns).map(([name, type]) => {
    const values = rows.map((row) => (row as Record<string, unknown>)[name]);
    if (type === 'text') return textData(values as string[]);
    if (type === 'number')
      return makeData({ type: new Float64(), data: Float64Array.from(values as number[]) });
    return vectorData(values as Float32Array[], type.width);
  });
  const data = makeData({ type: new Struct(schema.fields), length: rows.length, children });
  return new Table(new RecordBatch(schema, data));
}

export function fromArrow<Row>(table: Table): Row[] {
  const rows = Array.from({ length: table.numRows }, (): Record<string, unknown> => ({}));
  for (const { name } of table.schema.fields) {
    const values = valuesOf(table.getChild(name));
    rows.forEach((row, index) => (row[name] = values[index]));
  }
  return rows as Row[];
}

/** Arrow's own decoder drops a BOM from the start of a text. */
function valuesOf(column: Vector<DataType> | null): unknown[] {
  if (!column || !DataType.isUtf8(column.type)) return [...(column ?? [])] as unknown[];
  return column.data.flatMap(({ values, valueOffsets, length }) => {
    const { buffer, byteOffset, byteLength } = values as Uint8Array;
    const [bytes, offsets] = [Buffer.from(buffer, byteOffset, byteLength), valueOffsets as Int32Array];
    return Array.from({ length }, (_, at) => bytes.toString('utf8', offsets[at], offsets[at + 1]));
  });
}

function arrowType(type: ColumnType): DataType {
  if (type === 'text') return new Utf8();
  return type === 'number' ? new Float64() : vectorType(type.width);
}

function vectorType(width: number): FixedSizeList<Float32> {
  return new FixedSizeList(width, new Field('item', new Float32(), true));
}

function textData(values: string[]) {
  const data = Buffer.alloc(values.reduce((bytes, value) => bytes + Buffer.byteLength(value), 0));
  const valueOffsets = new Int32Array(values.length + 1);
  let end = 0;
  values.forEach((value, index) => (valueOffsets[index + 1] = end += data.write(value, end)));
  return makeData({ type: new Utf8(), length: values.length, valueOffsets, data });
}

function vectorData(vectors: Float32Array[], width: number) {
  const data = new Float32Array(vectors.length * width);
  vectors.forEach((vector, index) => data.set(vector, index * width));
  const child = makeData({ type: new Float32(), data });
  return makeData({ type: vectorType(width), length: vectors.length, child });
}
