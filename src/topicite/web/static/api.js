/** The server's answer, or an Error with its message and `status`. A body is a form or JSON. */
export async function request(path, { method, body, signal } = {}) {
  const isJson = body && !(body instanceof FormData);
  const response = await fetch(`/api/${path}`, {
    method: method ?? (body ? "POST" : "GET"),
    headers: isJson ? { "Content-Type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
    signal,
  }).catch((cause) => {
    throw new Error("No answer from topicite. Is `topicite serve` still running?", { cause });
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  const message =
    typeof detail === "string" ? detail : `The server could not do that (error ${response.status}).`;
  throw Object.assign(new Error(message), { status: response.status });
}

export async function api(path, options) {
  return (await request(path, options)).json();
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
