import type { NextFunction, Request, Response } from 'express';

/** A refusal that the API reports with Rancher's error body. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function notFound(what: string): ApiError {
  return new ApiError(404, 'NotFound', `${what} not found`);
}

export function sendError(response: Response, { status, code, message }: ApiError): void {
  response.status(status).json({ type: 'error', baseType: 'error', status, code, message });
}

export function sendApiError(error: unknown, _: Request, response: Response, next: NextFunction): void {
  if (error instanceof ApiError) sendError(response, error);
  else next(error);
}
