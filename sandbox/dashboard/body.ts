import express, { type Router } from 'express';
import { CORE_SCHEMA, load, YAMLException } from 'js-yaml';
import { ApiError } from '../rancher/api-error';

export const YAML = 'application/yaml';

function parse(text: string): unknown {
  try {
    // The default schema would turn a timestamp into a Date.
    return load(text, { schema: CORE_SCHEMA });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new ApiError(422, 'InvalidBodyContent', `Failed to parse body: ${error.reason}`);
  }
}

/** Parses a body of JSON or, as Edit as YAML sends it, of YAML. */
export function jsonOrYamlBody(): Router {
  const limit = '1mb';
  return express
    .Router()
    .use(express.json({ limit }), express.text({ limit, type: YAML }), (request, _, next) => {
      if (request.is(YAML)) request.body = parse(request.body);
      next();
    });
}
