const TIME_LIMIT_MS = 30_000;

const loads = new Map<string, Promise<boolean>>();

/** Only addresses that look local to the browser skip Rancher's proxy. 127.0.0.1 has dots, so it does not. */
export function addressFor(url: string): string {
  const { hostname, origin } = new URL(url, window.location.href);
  const isLocal = !hostname.includes('.') || hostname.endsWith('.local') || origin === window.location.origin;
  return isLocal ? url : `/meta/proxy/${url}`;
}

function attach(element: HTMLElement): Promise<boolean> {
  return new Promise((settle) => {
    element.onload = () => settle(true);
    element.onerror = () => settle(false);
    setTimeout(settle, TIME_LIMIT_MS, false);
    document.head.append(element);
  });
}

async function load(uiUrl: string): Promise<boolean> {
  const script = Object.assign(document.createElement('script'), { src: addressFor(uiUrl) });
  const stylesheet = Object.assign(document.createElement('link'), {
    rel: 'stylesheet',
    href: addressFor(uiUrl.replace(/\.js$/, '.css')),
  });
  const outcomes = await Promise.all([script, stylesheet].map(attach));
  return outcomes.every(Boolean);
}

/** Loads a driver's script and stylesheet once per page, and tells whether both arrived. */
export function loadCustomUi(uiUrl: string): Promise<boolean> {
  const loading = loads.get(uiUrl) ?? load(uiUrl);
  loads.set(uiUrl, loading);
  return loading;
}
