import express, { type Router } from 'express';

export const FRAME_PATH = '/frame';
export const FRAME_NAME = 'ember';

// From 2.10 Rancher's Ember UI refuses to be the top window; the Dashboard shows it in a frame like this.
const FRAME_PAGE = `<!doctype html>
<html lang="en">
  <title>Node Templates</title>
  <link rel="icon" href="data:,">
  <body style="margin: 0">
    <iframe name="${FRAME_NAME}" title="Rancher" src="/n/node-templates"
      style="display: block; width: 100%; height: 100vh; border: 0"></iframe>
  </body>
</html>`;

/** Serves a built Ember UI, Rancher's own or the stand-in: files, and index.html for every route. */
export function staticUi(folder: string): Router {
  return express
    .Router()
    .get('/', (_, response) => response.redirect(FRAME_PATH))
    .get(FRAME_PATH, (_, response) => void response.send(FRAME_PAGE))
    .use(express.static(folder))
    .get(/^[^.]*$/, (_, response) => {
      response.cookie('R_REDIRECTED', 'true').cookie('CSRF', 'sandbox');
      response.sendFile('index.html', { root: folder });
    });
}
