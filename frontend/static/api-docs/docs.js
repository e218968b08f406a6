/** Starts Swagger UI on this server's schema. */

const { SwaggerUIBundle } = /** @type {{ SwaggerUIBundle: (options: object) => void }} */ (
  /** @type {unknown} */ (window)
);

SwaggerUIBundle({
  url: "/api/v1/schema",
  dom_id: "#docs",
  deepLinking: true,
  // Swagger UI puts a link inside each route's button, which screen readers cannot handle.
  plugins: [{ components: { DeepLink: (/** @type {{ text: string }} */ { text }) => text } }],
  validatorUrl: null,
  // Highlighting needs inline styles, which the Content-Security-Policy forbids.
  syntaxHighlight: false,
  /** "Try it out" acts as a program does, with the token alone. @param {object} request */
  requestInterceptor: (request) => ({ ...request, credentials: "omit" }),
});

export {};
