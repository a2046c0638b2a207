import { notFound } from './api-error';
import type { Data } from './norman';

export type Resource = Data & { id: string };

/** One type under `/v3`. A method that is missing is refused. */
export interface Collection {
  list(): Resource[];
  create?(body: Data): Resource;
  update?(id: string, body: Data): Resource;
  remove?(id: string): void;
}

export function findById<Row extends { id: string }>(rows: Row[], id: string): Row {
  const row = rows.find((candidate) => candidate.id === id);
  if (!row) throw notFound(id);
  return row;
}
