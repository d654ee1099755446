FROM node:24-trixie-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts --no-audit
RUN npm pack --pack-destination /tmp \
  && mkdir /package && tar -xzf /tmp/foreshore-*.tgz -C /package --strip-components 1 \
  && chmod +x /package/apps/cli/dist/foreshore.js

# The package's own dependencies, at the versions in the lock file. Of the optional ones it needs only koffi's binary.
RUN mv node_modules/@koromix /tmp/ \
  && npm ci --ignore-scripts --no-audit --omit=dev --omit=optional --workspaces=false \
  && cp -r /tmp/@koromix node_modules/ && mv node_modules /package/

FROM node:24-trixie-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium fonts-liberation \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /package /opt/foreshore
RUN ln -s /opt/foreshore/apps/cli/dist/foreshore.js /usr/local/bin/foreshore && install -d -o node -g node -m 700 /data

USER node
ENV NODE_ENV=production DATA_DIR=/data HOST=0.0.0.0 MONITOR_PORT=9464
# Under this limit Node collects garbage sooner, which keeps a worker small.
ENV NODE_OPTIONS=--max-old-space-size=1536
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=5m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.MONITOR_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["foreshore"]
CMD ["api"]
