# From the repository's root: docker build -f deploy/Dockerfile -t menagerie .
# Debian 13 (trixie) has glibc 2.41. uWebSockets.js needs 2.38 or later, which Debian 12 and Alpine lack.
FROM node:24-trixie AS build
WORKDIR /app
COPY . .
RUN npm run build \
  && node bin/menagerie.js install-uws \
  && npm prune --omit=dev --ignore-scripts

FROM node:24-trixie-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/uws uws
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/drizzle drizzle
COPY --from=build /app/server/content/defaults server/content/defaults
RUN install -d -o node -g node data
USER node
VOLUME /app/data
ENV NODE_ENV=production MENAGERIE_TRANSPORT=uws
EXPOSE 2567
HEALTHCHECK --interval=10s --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:2567/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "bin/menagerie.js"]
CMD ["serve", "--host", "0.0.0.0"]
