# Spider Arena on one machine, behind HTTPS.
#   install -m 600 deploy/example.env .env     (and fill it in)
#   docker compose up --build --detach
# docs/hosting.md explains it.

x-settings: &settings
  SPIDER_PUBLIC_URL: ${SPIDER_PUBLIC_URL:?set it in .env, such as https://spider.example.org}
  SPIDER_SECRET_KEY: ${SPIDER_SECRET_KEY:?set it in .env to the output of openssl rand -hex 32}
  DATABASE_URL: postgres://spider:${POSTGRES_PASSWORD:?set it in .env to the output of openssl rand -hex 32}@postgres:5432/spider
  REDIS_URL: redis://redis:6379/0
  SPIDER_TIME_ZONE: ${SPIDER_TIME_ZONE:-}
  SPIDER_LANGUAGE: ${SPIDER_LANGUAGE:-}
  SPIDER_SIGNUP: ${SPIDER_SIGNUP:-}
  SPIDER_EMAIL_URL: ${SPIDER_EMAIL_URL:-}
  SPIDER_EMAIL_FROM: ${SPIDER_EMAIL_FROM:-}
  SPIDER_DISCORD_CLIENT_ID: ${SPIDER_DISCORD_CLIENT_ID:-}
  SPIDER_DISCORD_CLIENT_SECRET: ${SPIDER_DISCORD_CLIENT_SECRET:-}
  SPIDER_OIDC_ISSUER: ${SPIDER_OIDC_ISSUER:-}
  SPIDER_OIDC_CLIENT_ID: ${SPIDER_OIDC_CLIENT_ID:-}
  SPIDER_OIDC_CLIENT_SECRET: ${SPIDER_OIDC_CLIENT_SECRET:-}
  SPIDER_OIDC_NAME: ${SPIDER_OIDC_NAME:-}
  SPIDER_RATE_LIMITS: ${SPIDER_RATE_LIMITS:-}
  SPIDER_MIN_MS_PER_MOVE: ${SPIDER_MIN_MS_PER_MOVE:-}
  SPIDER_FAIR_PLAY: ${SPIDER_FAIR_PLAY:-}
  SPIDER_DAILY_GUESTS: ${SPIDER_DAILY_GUESTS:-}
  SPIDER_CONTACT: ${SPIDER_CONTACT:-}
  SPIDER_SITE_NAME: ${SPIDER_SITE_NAME:-}
  SPIDER_GUEST_DAYS: ${SPIDER_GUEST_DAYS:-}
  SPIDER_WEBHOOK_URLS: ${SPIDER_WEBHOOK_URLS:-}
  SPIDER_WEBHOOK_SECRET: ${SPIDER_WEBHOOK_SECRET:-}
  SPIDER_CHAT_URLS: ${SPIDER_CHAT_URLS:-}

x-service: &service
  restart: unless-stopped
  logging:
    driver: local
  # Every connection is an open file, and Docker's default can be as low as 1,024.
  ulimits:
    nofile: {soft: 65536, hard: 65536}

x-app: &app
  <<: *service
  build:
    context: .
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-web: &web
  <<: *app
  command: spider-server serve --web-only --host 0.0.0.0 --port 8000
  # A backup that is given a bare name lands in the volume, and so outlasts the container.
  working_dir: /backups
  volumes:
    - backups:/backups
  environment:
    <<: *settings
    # Only the proxy publishes ports, so nothing but these containers can reach a web process.
    SPIDER_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    SPIDER_METRICS_ADDRESS: 0.0.0.0:9100
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 10s
    start_period: 60s

x-celery: &celery
  <<: *app
  environment:
    <<: *settings
    SPIDER_HEARTBEAT_FILE: /tmp/heartbeat
    CELERY_SKIP_CHECKS: "1"  # `migrate` has run them
  healthcheck:
    test: [CMD-SHELL, 'find "$$SPIDER_HEARTBEAT_FILE" -mmin -2 | grep -q .']
    interval: 15s
    start_period: 120s

services:
  proxy:
    <<: *service
    image: caddy:2
    command: caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    environment:
      SPIDER_PUBLIC_URL: ${SPIDER_PUBLIC_URL}
      SPIDER_UPSTREAMS: web1:8000 web2:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD-SHELL, "nc -z 127.0.0.1 443 || nc -z 127.0.0.1 80"]
      interval: 10s
    depends_on:
      web1:
        condition: service_healthy
      web2:
        condition: service_healthy

  web1: *web
  web2: *web

  migrate:
    <<: *app
    command: spider-server migrate --no-input
    environment: *settings
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  beat:
    <<: *celery
    command: celery --app server.celery beat

  # A worker for each queue, so that no search can hold up a deadline or the pool of deals.
  worker-clock:
    <<: *celery
    command: celery --app server.celery worker --queues clock --concurrency 2 --without-gossip --without-heartbeat
  worker-deals:
    <<: *celery
    command: celery --app server.celery worker --queues deals --concurrency 1 --without-gossip --without-heartbeat
  worker-computer:
    <<: *celery
    command: celery --app server.celery worker --queues computer --concurrency 1 --without-gossip --without-heartbeat
  worker-mail:
    <<: *celery
    command: celery --app server.celery worker --queues mail --concurrency 1 --without-gossip --without-heartbeat
  worker-screen:
    <<: *celery
    command: celery --app server.celery worker --queues screen --concurrency 1 --without-gossip --without-heartbeat
  worker-webhooks:
    <<: *celery
    command: celery --app server.celery worker --queues webhooks --concurrency 1 --without-gossip --without-heartbeat
  worker-reviews:
    <<: *celery
    command: celery --app server.celery worker --queues reviews --concurrency 1 --without-gossip --without-heartbeat
    cpu_shares: 256
  worker-par:
    <<: *celery
    command: celery --app server.celery worker --queues par --concurrency 1 --without-gossip --without-heartbeat
    cpu_shares: 64

  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    # By default a refused statement is logged with its values, which may be a sealed deal's.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    shm_size: 256m
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, spider]
      interval: 5s
      start_period: 60s

  # It holds only wake-up calls and rate counts, so nothing in it is worth keeping.
  redis:
    <<: *service
    image: redis:7
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

# Without IPv6 here, Docker relays IPv6 visitors from one address, and they share its rate limits.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd5b:1de4:a4e0::/64

volumes:
  database:
  backups:
  certificates:
