FROM python:3.14-slim AS build
WORKDIR /source
COPY . .
RUN pip install --no-cache-dir uv \
 && UV_PROJECT_ENVIRONMENT=/app uv sync --locked --no-dev --no-editable --compile-bytecode --extra postgres

FROM python:3.14-slim
RUN useradd --uid 10001 blackjack && install -d -m 700 -o blackjack /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH BLACKJACK_DATA_DIR=/data
USER blackjack
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz', timeout=10)"]
CMD ["blackjack", "serve", "--host", "0.0.0.0"]
