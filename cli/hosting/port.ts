export const DEFAULT_PORT = 3000;

export const PORT_RULE = 'a number from 0 to 65535';

export function portOf(text: string): number | undefined {
  return /^\d+$/.test(text.trim()) && Number(text) <= 65535 ? Number(text) : undefined;
}
