name: arche

x-arche: &arche
  build:
    context: ../..
    dockerfile: docs/deployment/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    ARCHE_URL: ${ARCHE_URL:?the https address that people open}
    ARCHE_SECRET_KEY: ${ARCHE_SECRET_KEY:?50 or more random characters}
    # The port is published to this machine alone, where the proxy runs.
    ARCHE_PROXY: "*"
    ARCHE_TIME_ZONE: ${ARCHE_TIME_ZONE:-UTC}
    DATABASE_URL: postgresql://arche@database/arche
    PGPASSWORD: ${POSTGRES_PASSWORD:?a password for the database}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    # Without these, the locks of a machine that vanishes are held for two hours.
    command: -c tcp_keepalives_idle=20 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=3
    shm_size: 256mb
    environment:
      POSTGRES_USER: arche
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username arche
      interval: 5s
      start_period: 1m

  web:
    <<: *arche
    command: serve --host 0.0.0.0 --no-worker
    ports:
      - 127.0.0.1:8000:8000
    depends_on:
      database: {condition: service_healthy}
    healthcheck:
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/?only=database')"
      interval: 10s
      start_period: 10m

  worker: &worker
    <<: *arche
    command: worker
    stop_grace_period: 2m
    depends_on:
      web: {condition: service_healthy}

  quick-worker:
    <<: *worker
    command: worker --quick

volumes:
  database:
