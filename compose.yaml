# Put POSTGRES_PASSWORD (letters and digits) in a file called .env, then: docker compose up -d
# The BLACKJACK_ settings below go in the same file. One that is left out keeps its default.
services:
  site:
    build: .
    command: ["blackjack", "serve", "--host", "0.0.0.0", "--workers", "2"]
    environment:
      DATABASE_URL: postgres://blackjack:${POSTGRES_PASSWORD:?Set it in .env}@database/blackjack
      BLACKJACK_URL: ${BLACKJACK_URL:-}
      BLACKJACK_ALLOWED_HOSTS: ${BLACKJACK_ALLOWED_HOSTS:-}
      BLACKJACK_TRUSTED_PROXIES: ${BLACKJACK_TRUSTED_PROXIES:-}
      BLACKJACK_SECRET_KEY: ${BLACKJACK_SECRET_KEY:-}
      BLACKJACK_TURN_SECONDS: ${BLACKJACK_TURN_SECONDS:-}
      BLACKJACK_THROTTLE: ${BLACKJACK_THROTTLE:-}
      BLACKJACK_DEBUG: ${BLACKJACK_DEBUG:-}
    ports: ["8000:8000"]
    volumes: ["site:/data"]
    depends_on:
      database: { condition: service_healthy }
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: blackjack
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "blackjack"]
      interval: 5s
    restart: unless-stopped

volumes:
  site:
  database:
