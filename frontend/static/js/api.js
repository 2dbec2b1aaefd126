// Calls to the server. A failure is an ApiError with a message fit to show; page.js shows any
// that nobody catches.

import { errorNotice, fill, loading } from "./dom.js";

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function send(method, path, body) {
  const options = { method, body, headers: { Accept: "application/json" } };
  if (body !== undefined && !(body instanceof FormData)) {
    options.body = JSON.stringify(body);
    options.headers["Content-Type"] = "application/json";
  }
  const response = await fetch(path, options).catch(() => {
    throw new ApiError("The server does not answer. Is Scenthound still running?", 0);
  });
  if (response.ok) return response;
  const detail = (await jsonOf(response))?.detail;
  const fallback = `The server could not do that (error ${response.status}).`;
  throw new ApiError(typeof detail === "string" ? detail : fallback, response.status);
}

function jsonOf(response) {
  const isJson = response.headers.get("Content-Type")?.includes("json");
  return isJson && response.status !== 204 ? response.json() : null;
}

const call = (method, path, body) => send(method, path, body).then(jsonOf);

export const api = {
  get: (path, query) => call("GET", query ? `${path}?${new URLSearchParams(query)}` : path),
  post: (path, body) => call("POST", path, body),
  put: (path, body) => call("PUT", path, body),
  patch: (path, body) => call("PATCH", path, body),
  delete: (path) => call("DELETE", path),
  /** A POST whose answer is a Blob. */
  file: (path, body) => send("POST", path, body).then((response) => response.blob()),
};

/** Runs `work` once, however often `control` is pressed meanwhile. */
export async function whileBusy(control, work) {
  if (control.ariaBusy === "true") return undefined;
  control.ariaBusy = "true";
  try {
    return await work();
  } finally {
    control.ariaBusy = null;
  }
}

const latestRequests = new WeakMap();

/**
 * Calls `show` with the answer to `request`, unless a newer request was made for `container`.
 * An empty container says that it is loading; a failure is shown in it.
 */
export async function loadInto(container, request, show, waiting = "Loading…") {
  latestRequests.set(container, request);
  if (!container.hasChildNodes()) fill(container, loading(waiting));
  try {
    const answer = await request;
    if (latestRequests.get(container) === request) await show(answer);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (latestRequests.get(container) === request) fill(container, errorNotice(error));
  }
}
