// These run inside the page, so that no driver round trip is in a figure. They can use nothing from outside.

/** One request through Rancher's proxy: the least that any form needs. */
export async function timeRoundTrip(token: string): Promise<number> {
  const start = performance.now();
  const reply = await fetch('/meta/proxy/api.hetzner.cloud/v1/locations', {
    headers: { 'X-API-Auth-Header': `Bearer ${token}` },
  });
  await reply.text();
  return performance.now() - start;
}

/** From a click on Connect until location, type and image are painted with a value. */
export async function timeConnect(): Promise<number> {
  const start = performance.now();
  document.querySelector<HTMLElement>('[data-testid=hetzner-connect]')?.click();
  for (let isReady = false; !isReady;) {
    await new Promise(requestAnimationFrame);
    isReady = ['serverLocation', 'serverType', 'image'].every((key) => {
      const input = document.querySelector<HTMLInputElement>(`[data-testid=hetzner-${key}] input`);
      return input?.value && input.checkVisibility({ visibilityProperty: true });
    });
  }
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - start;
}

/** From a click on a switch until the flag preview is painted with the change. */
export async function timeEdit(): Promise<number> {
  const flags = document.querySelector('[data-testid=hetzner-flags]');
  const before = flags?.textContent;
  const start = performance.now();
  document.querySelector<HTMLElement>('[data-testid=hetzner-autoSpread]')?.click();
  do await new Promise(requestAnimationFrame);
  while (flags?.textContent === before);
  await new Promise((painted) => setTimeout(painted));
  return performance.now() - start;
}
