import type { Node } from './node';

/** Gives the value as the API server would store it, or throws an error that names its place. */
export type Shape = (node: Node) => unknown;

export const TEXT: Shape = (node) => node.text();
export const BOOLEAN: Shape = (node) => node.boolean();
export const COUNT: Shape = (node) => node.count();

/** Kubernetes' IntOrString. */
export const COUNT_OR_TEXT: Shape = (node) => (typeof node.value === 'string' ? node.value : node.count());

/** Its values are not the API server's concern. */
export const SETTINGS: Shape = (node) => node.mapping();

export function listOf(shape: Shape): Shape {
  return (node) =>
    node.items().map((item) => {
      if (item.isSet) return shape(item);
      throw item.error('this entry is empty. Fill it in or remove it');
    });
}

/** A key whose value is null is dropped, as kubectl does. Keys that are not named have the shape `others`. */
export function objectOf(shapes: Record<string, Shape>, others: Shape = ({ value }) => value): Shape {
  const byKey = new Map(Object.entries(shapes));
  return (node) =>
    Object.fromEntries(
      Object.keys(node.mapping())
        .filter((key) => node.at(key).isSet)
        .map((key) => [key, (byKey.get(key) ?? others)(node.at(key))]),
    );
}

export const TEXTS = objectOf({}, TEXT);
