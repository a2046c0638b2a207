/** The requests that have brought a cookie to the fake Hetzner. */
export function cookieLeaksOf({ requests }): string[] {
  return requests.filter(({ headers }) => headers.cookie).map(({ url }) => url);
}

/** For a test in which the user has agreed to that: returns those requests, and takes them out of the log. */
export function takeCookieLeaks(hetzner): string[] {
  const leaks = cookieLeaksOf(hetzner);
  hetzner.requests.length = 0;
  return leaks;
}
