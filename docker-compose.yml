# Neo4j with GDS, Qdrant and the API. See docs/stores.md for the commands.
name: paragone

services:
  neo4j:
    # NEO4J_PLUGINS would download GDS at every start, which fails offline.
    build:
      dockerfile_inline: |
        FROM neo4j:2026.01.4-community
        RUN wget -q -O /var/lib/neo4j/plugins/graph-data-science.jar \
            https://graphdatascience.ninja/neo4j-graph-data-science-2.26.0.jar
    environment:
      NEO4J_AUTH: neo4j/${PARAGONE_NEO4J_PASSWORD:?choose a password of 8 or more characters, with no slash}
      NEO4J_dbms_security_procedures_unrestricted: gds.*
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # Neo4j's default policy allows Browser to load third-party analytics.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' data: blob:; script-src 'self'; style-src 'self' 'unsafe-inline';
        connect-src 'self' ws: http://localhost:7687 http://127.0.0.1:7687;
        base-uri 'none'; object-src 'none'; frame-ancestors 'none'
      NEO4J_browser_post__connect__cmd: "config autoComplete: false"
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      # Neo4j starts without GDS if the plugin fails to load, so check gds.version().
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN gds.version()"
      interval: 15s
      timeout: 15s
      retries: 4
      start_period: 3m
    restart: unless-stopped

  qdrant:
    # Within one minor version of qdrant-client, as Qdrant requires.
    image: qdrant/qdrant:v1.20.2
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    # No port is published: this Qdrant has no API key, and only the api service connects to it.
    volumes:
      - qdrant:/qdrant/storage
    healthcheck:
      # The image has no curl.
      test:
        - CMD
        - bash
        - -c
        - exec 3<>/dev/tcp/127.0.0.1/6333 && printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3 && grep -q '200 OK' <&3
      interval: 10s
      timeout: 5s
      retries: 6
    restart: unless-stopped

  api:
    build: .
    environment:
      PARAGONE_NEO4J_URI: bolt://neo4j:7687
      PARAGONE_NEO4J_PASSWORD: ${PARAGONE_NEO4J_PASSWORD}
      PARAGONE_QDRANT_URL: http://qdrant:6333
      PARAGONE_TOKEN: ${PARAGONE_TOKEN:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - api:/data
      - ${PAINTINGS:?set it to the directory that contains your images}:/paintings:ro
    depends_on:
      neo4j:
        condition: service_healthy
      qdrant:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/health")
      interval: 15s
      timeout: 10s
      retries: 4
      start_period: 1m
    restart: unless-stopped

volumes:
  neo4j:
  qdrant:
  api:
