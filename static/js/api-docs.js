const reference = document.getElementById("reference");

SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.url,
  layout: "BaseLayout",
  validatorUrl: null,
  syntaxHighlight: false,
  requestInterceptor(request) {
    request.headers["X-XSRF-TOKEN"] = reference.dataset.csrf;
    return request;
  },
});
