/** Starts Swagger UI on this server's schema. */

const { SwaggerUIBundle } = /** @type {{ SwaggerUIBundle: (options: object) => void }} */ (
  /** @type {unknown} */ (window)
);

SwaggerUIBundle({
  url: "/api/v1/schema",
  dom_id: "#docs",
  deepLinking: true,
  validatorUrl: null,
  // Highlighting needs inline styles, which the Content-Security-Policy forbids.
  syntaxHighlight: false,
  /** "Try it out" acts as a program does, with the token alone. @param {object} request */
  requestInterceptor: (request) => ({ ...request, credentials: "omit" }),
});

export {};
