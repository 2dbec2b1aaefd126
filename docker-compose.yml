# Needs POSTGRES_PASSWORD in .env. See docs/lab-server.md.
name: scenthound

x-scenthound: &scenthound
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-dask: &dask
  <<: *scenthound
  profiles: [dask]
  networks: [dask]
  healthcheck:
    disable: true

services:
  app:
    <<: *scenthound
    depends_on:
      database:
        condition: service_healthy
    environment:
      SCENTHOUND_DATABASE: postgresql://scenthound@database/scenthound
      # Apart from the URL, in which some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?write a password of your own into .env}
      SCENTHOUND_PUBLIC_URL: ${SCENTHOUND_PUBLIC_URL:-}
      SCENTHOUND_SCHEDULER: ${SCENTHOUND_SCHEDULER:-}
      SCENTHOUND_TOKEN: ${SCENTHOUND_TOKEN:-}
      # A proxy on the host arrives from Docker's gateway. It says whose password was wrong.
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-172.16.0.0/12}
    ports: ["127.0.0.1:8000:8000"]
    networks: [default, database, dask]
    volumes: ["home:/data"]

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: scenthound
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?write a password of your own into .env}
    networks: [database]
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: the server that makes a new database listens only on a socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, scenthound]
      interval: 5s
      retries: 12

  # Dask runs the code of whoever reaches it, so it publishes no port.
  scheduler:
    <<: *dask
    command: dask scheduler --host scheduler --port 8786 --dashboard-address 127.0.0.1:8787

  worker:
    <<: *dask
    depends_on: [scheduler]
    command: dask worker tcp://scheduler:8786 --nworkers auto --dashboard-address 127.0.0.1:0

networks:
  database:
    internal: true
  dask:
    internal: true

volumes:
  home:
  database:
