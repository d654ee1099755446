name: foreshore-agent

services:
  agent:
    build: .
    command: [agent]
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    # So that it has this machine's addresses, resolver and routes, and no Docker network hides a part of the site's.
    network_mode: host
    # Only the agent's own settings, since a server's .env may lie beside this file.
    environment:
      FORESHORE_URL: ${FORESHORE_URL:?Set it to where the server is}
      FORESHORE_AGENT_TOKEN: ${FORESHORE_AGENT_TOKEN:?Set it to the token of a location}
      AGENT_NETWORKS: ${AGENT_NETWORKS:-}
      AGENT_BLOCKED_NETWORKS: ${AGENT_BLOCKED_NETWORKS:-}
      SCAN_SOURCE_ADDRESSES: ${SCAN_SOURCE_ADDRESSES:-}
      HTTPS_PROXY: ${HTTPS_PROXY:-}
      NO_PROXY: ${NO_PROXY:-}
    cap_drop: [ALL]
    # Docker's own profile keeps Chromium's sandbox from making its namespaces.
    security_opt: [no-new-privileges:true, seccomp=./worker-seccomp.json]
    ulimits:
      nofile: 65536
    # It listens on no port. The console shows whether it is in touch.
    healthcheck:
      disable: true
