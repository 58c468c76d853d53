/** The headers of every response. A page loads only the app's own files, and no other page may frame it. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const SECURITY_HEADERS = {
  "Content-Security-Policy": CONTENT_SECURITY_POLICY,
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
  "X-DNS-Prefetch-Control": "off",
};

/** The page that holds a prototype in a frame of its own. That frame inherits this policy. */
const SANDBOX_PAGE = "/sandbox.html";

const SANDBOX_HEADERS = {
  ...SECURITY_HEADERS,
  "Content-Security-Policy": [
    // With no `allow-same-origin`, the page has no origin, and so none of the app's storage.
    "sandbox allow-scripts allow-forms",
    "default-src 'none'",
    "script-src 'unsafe-inline' 'unsafe-eval'",
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "media-src data: blob:",
    "font-src data:",
    // This also keeps the prototype from sending its own frame to an address.
    "frame-src 'none'",
    "worker-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join("; "),
  // No content security policy covers WebRTC or a connection that is only opened in advance. This empty list does.
  "Connection-Allowlist": "()",
};

export const securityHeaders = (urlPath: string) =>
  urlPath === SANDBOX_PAGE ? SANDBOX_HEADERS : SECURITY_HEADERS;
